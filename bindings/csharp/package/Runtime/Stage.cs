using System;
using System.Collections.Generic;

namespace Goap
{
/// <summary>One of the game's objects, as a stage sees it.</summary>
public interface IBody
{
    Vec3 Position { get; set; }
    Vec3 Facing { get; set; }
}

/// <summary>
/// An instance, a world and a crowd, tied to the game's own objects. The Unity components only
/// pass their calls on to it.
/// </summary>
public sealed class Stage : IDisposable
{
    readonly Cast cast = new Cast();
    readonly Dictionary<object, AgentType> types = new Dictionary<object, AgentType>();
    readonly List<AgentEvent> events = new List<AgentEvent>();
    readonly List<string> tagNames;
    Entity last;

    /// <summary>It fills in the world's `Entities` and the crowd's `World`.</summary>
    public Stage(WorldOptions world = null, CrowdOptions crowd = null)
    {
        world = world ?? new WorldOptions();
        crowd = crowd ?? new CrowdOptions();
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

    /// <summary>Lets agents see and target the object. No entity's number is used twice.</summary>
    public Entity Add(IBody body, params string[] tags)
    {
        var role = new Role { Body = body, Spawn = Native.Required(body, nameof(body)).Position };
        foreach (string tag in tags)
        {
            int bit = tagNames.IndexOf(tag);
            if (bit < 0) throw new ArgumentException($"The world has no tag \"{tag}\".");
            role.Tags |= 1UL << bit;
        }
        cast.Roles.Add(++last, role);
        return last;
    }

    /// <summary>Gives the entity an agent. A type is made once for each `kind`.</summary>
    public Agent Animate(Entity entity, object kind, Func<Stage, AgentType> createType)
    {
        Role role = cast.Roles[entity];
        if (!types.TryGetValue(kind, out AgentType type)) types[kind] = type = createType(this);
        role.Agent.Dispose();
        return role.Agent = Crowd.Add(type, entity, (ulong)entity);
    }

    /// <summary>Stops and removes its agent too. An unknown entity is ignored.</summary>
    public void Remove(Entity entity)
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

    /// <summary>The game's object, or null if it is gone or of another class.</summary>
    public T Find<T>(Entity entity)
        where T : class => cast.Roles.TryGetValue(entity, out Role role) ? role.Body as T : null;

                  public void Update(double elapsed)
    {
        try
        {
            Crowd.Update(elapsed);
        }
        finally
        {
            Crowd.Drain(events);
            foreach (AgentEvent happened in events) Happened?.Invoke(happened);
        }
    }

    /// <summary>Stops every agent first.</summary>
    public void Dispose()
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
        public IBody Body;
        public ulong Tags;
        public Vec3 Spawn;
        public Agent Agent;
    }

    sealed class Cast : Entities
    {
        public readonly Dictionary<Entity, Role> Roles = new Dictionary<Entity, Role>();

        public override bool TryGetPosition(Entity entity, out Vec3 position)
        {
            position = Roles.TryGetValue(entity, out Role role) ? role.Body.Position : default;
            return role != null;
        }

        public override bool TryGetFacing(Entity entity, out Vec3 direction)
        {
            direction = Roles.TryGetValue(entity, out Role role) ? role.Body.Facing : default;
            return role != null;
        }

        public override bool TryGetSpawnPoint(Entity entity, out Vec3 point)
        {
            point = Roles.TryGetValue(entity, out Role role) ? role.Spawn : default;
            return role != null;
        }

        public override void SetPosition(Entity entity, Vec3 position)
        {
            if (Roles.TryGetValue(entity, out Role role)) role.Body.Position = position;
        }

        public override void SetFacing(Entity entity, Vec3 direction)
        {
            if (Roles.TryGetValue(entity, out Role role)) role.Body.Facing = direction;
        }

        public override void Query(Area area, List<Neighbor> found)
        {
            foreach (KeyValuePair<Entity, Role> entry in Roles)
            {
                if (area.Tags != 0 && (area.Tags & entry.Value.Tags) == 0) continue;
                found.Add(
                    new Neighbor { Entity = entry.Key, Position = entry.Value.Body.Position });
            }
        }
    }
}
}
