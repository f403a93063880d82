#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;

namespace Goap
{
/// <summary>The instance, the world and the crowd of a `GoapCrowd`, tied to its bodies.</summary>
public sealed class Stage
{
    readonly Cast cast = new Cast();
    readonly Dictionary<object, AgentType> types = new Dictionary<object, AgentType>();
    readonly List<AgentEvent> events = new List<AgentEvent>();
    readonly List<string> tagNames;
    Entity last;

    // Fills in the world's `Entities` and the crowd's `World`.
    internal Stage(WorldOptions world, CrowdOptions crowd)
    {
        tagNames = new List<string>(world.Tags);
        world.Entities = cast;
        crowd.World = World = new World(Instance, world);
        Crowd = new Crowd(Instance, crowd);
    }

    public Instance Instance { get; } = new Instance();
    public World World { get; }
    public Crowd Crowd { get; }

    /// <summary>Raised after each frame for each of its events, in order.</summary>
    public event Action<AgentEvent> Happened;

    /// <summary>Plays one frame. `GoapCrowd.Update` calls it with `Time.deltaTime`.</summary>
    public void Advance(double elapsed)
    {
        try
        {
            Crowd.Advance(elapsed);
        }
        finally
        {
            events.Clear();
            // A callback may have destroyed the scene.
            if (!Instance.Handle.IsClosed) Crowd.Drain(events);
            foreach (AgentEvent happened in events) Happened?.Invoke(happened);
        }
    }

    /// <summary>The entity's component, or null if it is gone or of another class.</summary>
    public T Find<T>(Entity entity)
        where T : class
    {
        return cast.Roles.TryGetValue(entity, out Role role) ? role.Body as T : null;
    }

    // No entity's number is used twice.
    internal Entity Add(GoapBody body)
    {
        var role = new Role { Body = body, Spawn = body.transform.position };
        foreach (string tag in body.tags)
        {
            int bit = tagNames.IndexOf(tag);
            if (bit < 0) throw new ArgumentException($"The world has no tag \"{tag}\".");
            role.Tags |= 1UL << bit;
        }
        cast.Roles.Add(++last, role);
        return last;
    }

    // Gives the entity an agent. A type is made once for each `kind`.
    internal Agent Animate(Entity entity, object kind, Func<Stage, AgentType> createType)
    {
        Role role = cast.Roles[entity];
        if (!types.TryGetValue(kind, out AgentType type)) types[kind] = type = createType(this);
        role.Agent.Dispose();
        return role.Agent = Crowd.Add(type, entity, (ulong)entity);
    }

    // Stops and removes its agent too. An unknown entity is ignored.
    internal void Remove(Entity entity)
    {
        if (!cast.Roles.TryGetValue(entity, out Role role)) return;
        try
        {
            role.Agent.Dispose();
        }
        finally
        {
            cast.Roles.Remove(entity);
        }
    }

    // Stops every agent first.
    internal void Dispose()
    {
        try
        {
            foreach (Entity entity in new List<Entity>(cast.Roles.Keys)) Remove(entity);
        }
        finally
        {
            Instance.Dispose();
        }
    }

    sealed class Role
    {
        public GoapBody Body;
        public ulong Tags;
        public Vec3 Spawn;
        public Agent Agent;
    }

    sealed class Cast : Entities
    {
        public readonly Dictionary<Entity, Role> Roles = new Dictionary<Entity, Role>();

        public override bool TryGetPosition(Entity entity, out Vec3 position)
        {
            position = Roles.TryGetValue(entity, out Role role) ? (Vec3)role.Body.transform.position
                                                                : default;
            return role != null;
        }

        public override bool TryGetFacing(Entity entity, out Vec3 direction)
        {
            direction = Roles.TryGetValue(entity, out Role role) ? (Vec3)role.Body.transform.forward
                                                                 : default;
            return role != null;
        }

        public override bool TryGetSpawnPoint(Entity entity, out Vec3 point)
        {
            point = Roles.TryGetValue(entity, out Role role) ? role.Spawn : default;
            return role != null;
        }

        public override void SetPosition(Entity entity, Vec3 position)
        {
            if (Roles.TryGetValue(entity, out Role role)) role.Body.transform.position = position;
        }

        public override void SetFacing(Entity entity, Vec3 direction)
        {
            if (Roles.TryGetValue(entity, out Role role)) role.Body.transform.forward = direction;
        }

        public override void Query(Area area, List<Neighbor> found)
        {
            foreach (KeyValuePair<Entity, Role> entry in Roles)
            {
                if (area.Tags != 0 && (area.Tags & entry.Value.Tags) == 0) continue;
                found.Add(new Neighbor { Entity = entry.Key,
                    Position = entry.Value.Body.transform.position });
            }
        }
    }
}
}
#endif
