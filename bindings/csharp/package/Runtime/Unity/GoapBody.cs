#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Goap
{
/// <summary>Lets agents see and target this object while it is enabled.</summary>
public class GoapBody : MonoBehaviour
{
    [Tooltip("By default that of a parent.")]
    public GoapCrowd crowd;
    [Tooltip("Some of the crowd's tags.")]
    public string[] tags = {};

    public Stage Stage { get; private set; }
    public Entity Entity { get; private set; }

    protected virtual void OnEnable()
    {
        if (crowd == null) crowd = GetComponentInParent<GoapCrowd>();
        if (crowd == null) throw new MissingComponentException($"{name} needs a GoapCrowd.");
        Stage = crowd.Stage;
        Entity = Stage.Add(this);
    }

    protected virtual void OnDisable() => Stage?.Remove(Entity);
}
}
#endif
