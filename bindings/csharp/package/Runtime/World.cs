using System.Collections.Generic;

namespace Goap
{
public sealed class WorldOptions
{
    public Axes Axes { get; set; }
    /// <summary>The names by which data refers to tags, from the lowest bit up.</summary>
    public List<string> Tags { get; } = new List<string>();
    /// <summary>The facts and variables that squads sum up over their members.</summary>
    public List<string> Figures { get; } = new List<string>();
    /// <summary>The game's own kinds of order for squads, such as "suppress".</summary>
    public List<string> Orders { get; } = new List<string>();
    /// <summary>Only its capacity, half-life and threshold count.</summary>
    public Memory SquadMemory { get; set; }
    /// <summary>The game's own. By default the library keeps the entities.</summary>
    public Entities Entities { get; set; }
    /// <summary>By default a straight line.</summary>
    public Mover Mover { get; set; }
    /// <summary>By default open ground.</summary>
    public ITerrain Terrain { get; set; }
}

/// <summary>
/// Where entities are, who has reserved them, and their squads. In the calls with arrays, an entry
/// that fails is skipped, and the call throws after doing the rest.
/// </summary>
public sealed unsafe class World : InstanceObject
{
    public World(Instance instance, WorldOptions options = null) : base(instance)
    {
        options = options ?? new WorldOptions();
        using (Loan loan = Loan.Take())
        {
            var raw = new goap_world_options {
                size = (uint)sizeof(goap_world_options),
                axes = (uint)options.Axes,
                tags = loan.List(options.Tags),
                figures = loan.List(options.Figures),
                orders = loan.List(options.Orders),
                squad_memory = options.SquadMemory != null ? options.SquadMemory.Lend(loan) : null,
                user = instance.User(new WorldOptions {
                    Entities = options.Entities,
                    Mover = options.Mover,
                    Terrain = options.Terrain,
                }),
            };
            WorldCallbacks.Connect(options, &raw);
            fixed(ulong* handle = &Handle) Check(Native.goap_world_create(Goap, &raw, handle));
        }
    }

    // These are for entities that the library keeps.

    public void Add(Body body) => Check(Native.goap_world_add(Goap, Handle, &body, 1));

    public void Add(Body[] bodies, int count)
    {
        fixed(Body* first = bodies)
        {
            Check(Native.goap_world_add(
                Goap, Handle, first, Native.Count(bodies, count, nameof(bodies))));
        }
    }

    public void Remove(Entity entity) => Check(Native.goap_world_remove(Goap, Handle, &entity, 1));

    public Vec3 GetPosition(Entity entity)
    {
        Vec3 position;
        Get(entity, Native.GOAP_POSITION, &position);
        return position;
    }

    public void SetPosition(Entity entity, Vec3 position) => Set(
        entity, Native.GOAP_POSITION, &position);
    public void SetTags(Entity entity, ulong tags) => Set(entity, Native.GOAP_TAGS, &tags);

    public void GetPositions(Entity[] entities, Vec3[] positions, int count) => Transfer(
        false, Native.GOAP_POSITION, entities, positions, count);
    public void SetPositions(Entity[] entities, Vec3[] positions, int count) => Transfer(
        true, Native.GOAP_POSITION, entities, positions, count);
    public void GetFacings(Entity[] entities, Vec3[] directions, int count) => Transfer(
        false, Native.GOAP_FACING, entities, directions, count);
    public void SetFacings(Entity[] entities, Vec3[] directions, int count) => Transfer(
        true, Native.GOAP_FACING, entities, directions, count);

    /// <summary>What the entity is playing, such as an animation. Empty if nothing.</summary>
    public string GetActivity(Entity entity)
    {
        byte* activity;
        Get(entity, Native.GOAP_ACTIVITY, &activity);
        return Instance.Read(activity);
    }

    /// <summary>Gives as many of the nearest as fit, nearest first, and returns how many.</summary>
    public int Nearest(Area area, Neighbor[] neighbors)
    {
        uint count;
        fixed(Neighbor* first = neighbors)
        {
            Check(Native.goap_world_nearest(
                Goap, Handle, &area, first, (uint)neighbors.Length, &count));
        }
        return (int)count;
    }

    // These are for any entities.

    /// <summary>One who has reserved it, or none.</summary>
    public Entity GetHolder(Entity entity)
    {
        Entity holder;
        Get(entity, Native.GOAP_HOLDER, &holder);
        return holder;
    }

    public int GetHolderCount(Entity entity) => GetCount(entity, Native.GOAP_HOLDER_COUNT);

    /// <summary>How many it has reserved, but for steps that are yet to start.</summary>
    public int GetHeldCount(Entity entity) => GetCount(entity, Native.GOAP_HELD_COUNT);

    public int GetCapacity(Entity entity) => GetCount(entity, Native.GOAP_CAPACITY);

    int GetCount(Entity entity, uint property)
    {
        int count;
        Get(entity, property, &count);
        return count;
    }

    /// <summary>How many can reserve it at once, at first 1. It throws if more have it.</summary>
    public void SetCapacity(Entity entity, int capacity)
    {
        uint room = checked((uint)capacity);
        Set(entity, Native.GOAP_CAPACITY, &room);
    }

    /// <summary>
    /// It joins in the last rank. The number is the game's own, and 0 is no squad.
    /// </summary>
    public void SetSquad(Entity entity, ulong squad) => Set(entity, Native.GOAP_SQUAD, &squad);

    /// <summary>Makes it the leader of its squad.</summary>
    public void Promote(Entity entity)
    {
        uint rank = 0;
        Set(entity, Native.GOAP_RANK, &rank);
    }

    /// <summary>What has become of its last squad order.</summary>
    public SquadAnswer GetAnswer(Entity member)
    {
        SquadAnswer answer;
        Get(member, Native.GOAP_ANSWER, &answer);
        return answer;
    }

    /// <summary>One of its `Orders`, or a stock one such as "form_up".</summary>
    public SquadOrderKind FindOrder(string name)
    {
        using (Loan loan = Loan.Take())
        {
            uint kind;
            Check(Native.goap_world_find_order(Goap, Handle, loan.Text(name), &kind));
            return (SquadOrderKind)kind;
        }
    }

    public string NameOf(SquadOrderKind kind)
    {
        byte* name;
        Check(Native.goap_world_order_name(Goap, Handle, (uint)kind, &name));
        return Instance.Read(name);
    }

    /// <summary>Its reservations, its squads and the entities that it keeps, as JSON.</summary>
    public string Save() => Instance.Save(Handle);
    public string[] Restore(string json) => Instance.Announce(Instance.Restore(Handle, json).Notes);
    /// <summary>As `Crowd.SaveFile`.</summary>
    public void SaveFile(string path) => Instance.SaveFile(Handle, path);
    /// <summary>As `Crowd.RestoreFile`.</summary>
    public bool RestoreFile(string path) => Instance.RestoreFile(
        path, json => Instance.Restore(Handle, json), out string[] _);

    // Has each value take over from its key in that one's squad.
    internal void MoveSquadMembers(Dictionary<Entity, Entity> successors)
    {
        var moves = new List<(uint Rank, ulong Squad, Entity From)>();
        foreach (Entity member in successors.Keys)
        {
            ulong squad;
            Get(member, Native.GOAP_SQUAD, &squad);
            if (squad == 0) continue;
            uint rank;
            Get(member, Native.GOAP_RANK, &rank);
            moves.Add((rank, squad, member));
        }
        moves.Sort();
        foreach (var move in moves)
        {
            SetSquad(successors[move.From], move.Squad);
            SetSquad(move.From, 0);
            if (move.Rank == 0) Promote(successors[move.From]);
        }
    }

    void Get(Entity entity, uint property, void* value) => Check(
        Native.goap_world_get(Goap, Handle, &entity, 1, property, value));
    void Set(Entity entity, uint property, void* value) => Check(
        Native.goap_world_set(Goap, Handle, &entity, 1, property, value));

    void Transfer(bool sets, uint property, Entity[] entities, Vec3[] vectors, int count)
    {
        Native.Count(entities, count, nameof(entities));
        uint both = Native.Count(vectors, count, nameof(vectors));
        fixed(Entity* which = entities) fixed(Vec3* values = vectors)
        {
            Check(sets ? Native.goap_world_set(Goap, Handle, which, both, property, values)
                       : Native.goap_world_get(Goap, Handle, which, both, property, values));
        }
    }
}
}
