#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;

namespace Goap
{
/// <summary>
/// Lets agents see and target this object while it is enabled. Disabling it pauses its agent, and
/// destroying it removes that.
/// </summary>
public class GoapBody : MonoBehaviour
{
    [Tooltip("By default that of a parent.")]
    public GoapCrowd crowd;
    [Tooltip("Some of the crowd's tags.")]
    public string[] tags = {};
    // Unity refuses a subclass that has a serialized field of the same name, hence the prefix.
    [Tooltip("How its transform shows where it faces.")]
    public Turning goapTurning;
    [SerializeField, HideInInspector]
    internal string goapSaveId = "";
    // The last `Facing` that was set, or zero.
    internal Vector3 goapFacing;

    // Tells an original from its copies, which have its id too.
    internal readonly long Birth = BodyIds.CountBirth();
    internal Role Role;

    public Stage Stage { get; internal set; }
    public Entity Entity => Role?.Entity ?? Entity.None;

    /// <summary>
    /// By which saves know it. The editor gives one to each body of a scene. Give one to an object
    /// that the game spawns, right after `Instantiate`: it changes the `Entity` and the `Agent`.
    /// Until then it has a number such as "#7", which depends on the order of enabling.
    /// </summary>
    public string SaveId
    {
        get => Role?.Id ?? goapSaveId;
        set {
            if (string.IsNullOrEmpty(value)) throw new ArgumentException("An id cannot be empty.");
            if (Role != null) Stage.Rename(Role, value);
            goapSaveId = value;
        }
    }

    /// <summary>Where it looks, for sights and attacks, and for the game's animations.</summary>
    public Vector3 Facing
    {
        get => BodyFacing.Get(this);
        set => BodyFacing.Set(this, value);
    }

    /// <summary>An action has made it another kind of object, which its `tags` now have.</summary>
    protected virtual void OnTurned(string kind) { }

    /// <summary>
    /// An action has removed it. Agents no longer see it, until it is enabled anew. By default this
    /// deactivates the object.
    /// </summary>
    protected virtual void OnRemoved() => gameObject.SetActive(false);

    internal void TellTurned(string kind) => OnTurned(kind);
    internal void TellRemoved() => OnRemoved();

    // It also works for an object that is not active.
    internal GoapCrowd FindCrowd()
    {
        if (crowd != null) return crowd;
        GoapCrowd[] parents = GetComponentsInParent<GoapCrowd>(true);
        return parents.Length > 0 ? parents[0] : null;
    }

    protected virtual void OnEnable()
    {
        crowd = FindCrowd();
        if (crowd == null) throw new MissingComponentException($"{name} needs a GoapCrowd.");
        if (Role != null && Stage != crowd.Stage) Stage.Remove(Role);
        Stage = crowd.Stage;
        if (Role == null && BodyIds.IsCopy(this)) goapSaveId = "";
        Stage.Enable(this);
    }

    protected virtual void OnDisable()
    {
        if (Role != null) Stage.Disable(Role);
    }

    // If a subclass hides it with its own, the stage finds out by its next frame or save.
    void OnDestroy()
    {
        if (Role != null) Stage.Remove(Role);
    }

#if UNITY_EDITOR
    // If a subclass hides it, the id is given when the scene is played or built.
    void OnValidate() => SceneStamper.StampSoon(this);
#endif
}
}
#endif
