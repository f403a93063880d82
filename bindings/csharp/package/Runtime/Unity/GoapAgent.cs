#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Goap
{
/// <summary>
/// A body with an agent, which follows a domain file. Objects of one class with one file share an
/// `AgentType`.
/// </summary>
public class GoapAgent : GoapBody
{
    [Tooltip("A domain file, such as smith.yaml.")]
    public TextAsset goapDomain;
    [Tooltip("World units a second. It is the same for all objects of a class with one domain.")]
    public float goapSpeed = 1;

    /// <summary>A restore can replace it, so read it anew instead of keeping it.</summary>
    public Agent Agent => Role?.Agent ?? default;

    /// <summary>
    /// Adds the code for the file's actions, sensors and so on. It runs once for the type, so its
    /// callbacks must not use `this`. They get their object from `stage.Find`, by the context's
    /// entity.
    /// </summary>
    protected virtual void ConfigureType(Stage stage, AgentTypeOptions options) { }

    /// <summary>
    /// Override it for a domain that is built in code. Like `ConfigureType`, it runs once.
    /// </summary>
    protected virtual AgentType CreateType(Stage stage) => stage.Types.FromAsset(this);

    protected override void OnEnable()
    {
        base.OnEnable();
        Stage.Animate(Role);
    }

    internal AgentType CreateTypeFor(Stage stage) => CreateType(stage);
    internal void ConfigureTypeFor(Stage stage, AgentTypeOptions options) => ConfigureType(
        stage, options);
}
}
#endif
