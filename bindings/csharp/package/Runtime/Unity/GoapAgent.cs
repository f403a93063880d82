#if UNITY_5_3_OR_NEWER
namespace Goap
{
/// <summary>A body with an agent. Derive one class for each kind of character.</summary>
public abstract class GoapAgent : GoapBody
{
    /// <summary>A restore can replace it, so read it anew instead of keeping it.</summary>
    public Agent Agent => Role?.Agent ?? default;

    /// <summary>
    /// Runs once for all objects of the class, so its callbacks must not use `this`. They get
    /// their object from `stage.Find`, by the context's entity.
    /// </summary>
    protected abstract AgentType CreateType(Stage stage);

    protected override void OnEnable()
    {
        base.OnEnable();
        Stage.Animate(Role);
    }

    internal AgentType CreateTypeFor(Stage stage) => CreateType(stage);
}
}
#endif
