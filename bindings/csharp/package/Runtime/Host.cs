using System.Collections.Generic;

// What a game implements to keep its own entities, movement and terrain.

namespace Goap
{
/// <summary>Where the game's entities are. Only positions are required.</summary>
public abstract class Entities
{
    /// <summary>Returns false if the entity no longer exists.</summary>
    public abstract bool TryGetPosition(Entity entity, out Vec3 position);
    public abstract void SetPosition(Entity entity, Vec3 position);

    /// <summary>An entity without a facing sees all around, and turns in no time.</summary>
    public virtual bool TryGetFacing(Entity entity, out Vec3 direction) => None(out direction);
    public virtual void SetFacing(Entity entity, Vec3 direction) { }
    /// <summary>What the entity wanders around, is leashed to and returns to.</summary>
    public virtual bool TryGetSpawnPoint(Entity entity, out Vec3 point) => None(out point);
    /// <summary>Starts a named activity, such as an animation. An empty name ends it.</summary>
    public virtual void Play(Entity entity, string activity) { }
    /// <summary>
    /// Adds the entities that have one of the area's tags to the list, in any order. It may add
    /// some that are too far. Sights and an action's `Tags` need it.
    /// </summary>
    public virtual void Query(Area area, List<Neighbor> found) { }

    static bool None(out Vec3 vector)
    {
        vector = default;
        return false;
    }
}

/// <summary>How agents get to their targets, such as by a `NavMeshAgent`.</summary>
public abstract class Mover
{
    /// <summary>
    /// Runs in every frame of a journey. The entity is put where `position` ends up.
    /// </summary>
    public abstract MoveStatus Step(Move move, ref Vec3 position);
    /// <summary>A journey is given up before it arrived.</summary>
    public virtual void Halt(Entity entity) { }
    /// <summary>Whether it can get to a random point, which may be changed to one nearby.</summary>
    public virtual bool IsReachable(Entity entity, ref Vec3 point) => true;
}

public interface ITerrain
{
    bool Sees(Vec3 from, Vec3 to);
    /// <summary>Of the way that ends within `range` of `to`. Infinite if there is none.</summary>
    double PathLength(Vec3 from, Vec3 to, float range);
}

/// <summary>One frame's worth of travel.</summary>
public struct Move
{
    readonly goap_move raw;

    internal Move(goap_move raw) => this.raw = raw;

    public Entity Entity => raw.entity;
    public Vec3 Destination => raw.destination;
    /// <summary>How near is near enough.</summary>
    public float Range => raw.range;
    /// <summary>World units a second.</summary>
    public float Speed => raw.speed;
    /// <summary>In seconds. It is 0 when the journey starts.</summary>
    public double Elapsed => Native.Seconds(raw.elapsed);
    public Axes Axes => (Axes)raw.axes;
    public bool Running => raw.running != 0;
}
}
