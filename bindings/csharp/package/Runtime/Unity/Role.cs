#if UNITY_5_3_OR_NEWER
namespace Goap
{
// What a stage keeps for one body, or for one of a save that has yet to appear.
internal sealed class Role
{
    // Null for a body that is known only by its number.
    public string Name;
    public Entity Entity;
    public Agent Agent;
    // Whether the stage has paused the agent, which the game had not.
    public bool Suspended;

    // The rest is only for a body that has appeared.
    public GoapBody Body;
    // Its place in the order of enabling, from 1.
    public Entity Ordinal;
    // That of its class, if it is a `GoapAgent`.
    public AgentType Type;
    public ulong Tags;
    public Vec3 Spawn;
    public bool Enabled;
    // Whether the agent has yet to follow `Enabled`, which it cannot from every callback.
    public bool Unsettled;
    // The frame in which it appeared.
    public long Frame;

    public string Id => Name ?? BodyIds.Of(Entity);
}
}
#endif
