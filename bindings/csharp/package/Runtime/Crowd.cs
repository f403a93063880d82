using System;
using System.Collections.Generic;

namespace Goap
{
/// <summary>One level of detail.</summary>
public sealed class Level
{
    /// <summary>How far from the nearest viewer it reaches. The last level has no end.</summary>
    public float Distance { get; set; }
    /// <summary>Its agents have a turn at most this often, in seconds.</summary>
    public double Every { get; set; }
    /// <summary>Its agents run as they do while catching up.</summary>
    public bool Offline { get; set; }
}

public sealed class CrowdOptions
{
    /// <summary>Needed for travel, and for entities as targets.</summary>
    public World World { get; set; }
    /// <summary>
    /// With more than 1, the game's code runs on other threads too, where most of Unity's API may
    /// not be used. The result is the same with any number.
    /// </summary>
    public int Threads { get; set; } = 1;
    /// <summary>Nearest first.</summary>
    public List<Level> Levels { get; } = new List<Level>();
    /// <summary>How far past a level's edge it is left, as a part of its distance.</summary>
    public float Hysteresis { get; set; } = 0.1f;
    /// <summary>How often levels are reviewed, in seconds. With 0, in every frame.</summary>
    public double ReviewEvery { get; set; } = 0.25;
    /// <summary>Replaces the distance to the nearest viewer.</summary>
    public Func<Entity, float> Distance { get; set; }
    /// <summary>Events are kept until they are drained, but for these kinds.</summary>
    public List<EventKind> IgnoredEvents { get; } = new List<EventKind>();
    /// <summary>Catching up makes events too. There can be millions.</summary>
    public bool OfflineEvents { get; set; }
    /// <summary>The crowd keeps what its behaviors draw.</summary>
    public bool Draws { get; set; }

    internal unsafe goap_crowd_options Lend(Instance instance, Loan loan)
    {
        var raw = new goap_crowd_options {
            size = (uint)sizeof(goap_crowd_options),
            flags = Native.When(Draws, Native.GOAP_DRAWS) |
                    Native.When(OfflineEvents, Native.GOAP_OFFLINE_EVENTS),
            world = World?.Handle ?? 0,
            review_every = Native.ExactTime(ReviewEvery),
            hysteresis = Native.Exact(Hysteresis),
            threads = checked((uint)Threads),
            levels = (goap_level*)loan.Array(Levels.Count, sizeof(goap_level)),
            user = Distance != null ? instance.User(Distance) : default,
            distance = Distance != null ? WorldCallbacks.Distance : default,
        };
        foreach (EventKind kind in IgnoredEvents) raw.ignored_events |= 1u << (int)kind;
        foreach (Level level in Levels)
        {
            raw.levels[raw.level_count++] = new goap_level {
                size = (uint)sizeof(goap_level),
                flags = Native.When(level.Offline, Native.GOAP_OFFLINE),
                every = Native.Time(level.Every),
                distance = level.Distance,
            };
        }
        return raw;
    }
}

// Ties a crowd's agents to objects of the game's, through saves and reloads.
internal interface ICrowdOwner
{
    // Returns what the save must have beside the crowd.
    string BeforeSave();
    void BeforeRestore();
    void AfterRestore(string memo, RestoreResult result);
    void AfterReload(AgentType type);
}

/// <summary>
/// Holds agents of any types, and updates as many each frame as its budget allows. Disposing it
/// takes its agents with it. Times are seconds.
/// </summary>
public sealed unsafe class Crowd : InstanceObject
{
    // Those that it has or has had, in the order in which they came.
    readonly List<AgentType> types = new List<AgentType>();

    internal ICrowdOwner Owner { get; set; }

    public Crowd(Instance instance, CrowdOptions options = null) : base(instance)
    {
        using (Loan loan = Loan.Take())
        {
            goap_crowd_options raw = (options ?? new CrowdOptions()).Lend(instance, loan);
            fixed(ulong* handle = &Handle) Check(Native.goap_crowd_create(Goap, &raw, handle));
        }
    }

    /// <param name="entity">Its body in the game's world.</param>
    /// <param name="seed">For its random stream. With 0, that follows from its entity, or else
    /// from its place in the crowd.</param>
    public Agent Add(AgentType type, Entity entity = Entity.None, ulong seed = 0)
    {
        Agent agent = Add(Native.Required(type, nameof(type)).Handle, 0, entity, seed);
        Remember(type);
        return agent;
    }

    public Agent Add(Group group, Entity entity = Entity.None, ulong seed = 0) => Add(
        0, group.Handle, entity, seed);

    /// <summary>Makes a group without members.</summary>
    public Group AddGroup(AgentType type)
    {
        ulong group;
        Check(Native.goap_group_create(
            Goap, Handle, Native.Required(type, nameof(type)).Handle, &group));
        Remember(type);
        return new Group(Instance, group);
    }

    /// <summary>`Restore` needs the types. Adding an agent or a group adds its type too.</summary>
    public void AddType(AgentType type)
    {
        Check(Native.goap_crowd_add_type(Goap, Handle, Native.Required(type, nameof(type)).Handle));
        Remember(type);
    }

    /// <summary>
    /// Replaces the type of the same name, whose agents go on as if they had been saved and
    /// restored. Returns a line for each thing that no longer fits.
    /// </summary>
    public string[] Reload(AgentType type)
    {
        byte* notes;
        Check(Native.goap_crowd_reload(
            Goap, Handle, Native.Required(type, nameof(type)).Handle, &notes));
        Remember(type);
        string[] lines = Instance.ReadLines(notes);
        Owner?.AfterReload(type);
        return Instance.Announce(lines);
    }

    /// <summary>All agents, in the order in which they take their turns.</summary>
    public AgentList GetAgents()
    {
        uint count =
            Instance.Needed(Native.goap_crowd_agents(Goap, Handle, null, 0, &count), &count);
        var handles = (ulong*)Reply.Array((int)count, sizeof(ulong));
        Check(Native.goap_crowd_agents(Goap, Handle, handles, count, &count));
        var agents = new AgentList(Instance);
        for (int i = 0; i < count; ++i) agents.Add(new Agent(Instance, handles[i]));
        return agents;
    }

    /// <summary>
    /// The most turns of agents, and expansions, in a frame. At first both are 0, which is any
    /// number of turns, and searching in proportion to the frame's time. `long.MaxValue` is no
    /// limit.
    /// </summary>
    public void SetBudget(long agents, long expansions) => Check(
        Native.goap_crowd_set_budget(Goap, Handle, agents, expansions));

    /// <summary>Where the players are, for levels of detail.</summary>
    public void SetViewers(Vec3[] viewers)
    {
        fixed(Vec3* first = viewers)
        {
            Check(Native.goap_crowd_set_viewers(Goap, Handle, first, (uint)viewers.Length));
        }
    }

    /// <summary>
    /// Plays one frame. If the game's code throws, its step fails, the frame is played to its
    /// end, and the exception then comes out here.
    /// </summary>
    public FrameReport Advance(double elapsed)
    {
        var frame = new FrameReport { Raw = { size = (uint)sizeof(goap_frame_report) } };
        Check(Native.goap_crowd_advance(Goap, Handle, Native.Time(elapsed), &frame.Raw));
        return frame;
    }

    /// <summary>
    /// Passes time offline: a step has its check and its walk, takes its duration, and applies its
    /// effects. A loop or a missing body only gives a warning, since the time has passed.
    /// </summary>
    /// <param name="budget">In expansions, of which an event is one. 0 is no limit.</param>
    public Summary CatchUp(double away, long budget = 0)
    {
        var raw = new goap_summary { size = (uint)sizeof(goap_summary) };
        Status status = Native.goap_crowd_catch_up(Goap, Handle, Native.Time(away), budget, &raw);
        Instance.TryAloud(status, status == Status.NoBody ? Status.NoBody : Status.Loop);
        var summary = new Summary(raw);
        // A callback may have disposed the instance.
        if (!Goap.IsClosed) types.ForEach(type => summary.Read(this, type));
        return summary;
    }

    /// <summary>
    /// Replaces the list's contents with all events since the last drain, in order.
    /// </summary>
    public void Drain(List<AgentEvent> events)
    {
        events.Clear();
        uint count =
            Instance.Needed(Native.goap_crowd_drain(Goap, Handle, null, 0, &count), &count);
        var raw = (goap_event*)Reply.Array((int)count, sizeof(goap_event));
        Check(Native.goap_crowd_drain(Goap, Handle, raw, count, &count));
        for (int i = 0; i < count; ++i) events.Add(new AgentEvent(Instance, raw + i));
    }

    /// <summary>
    /// Ends the first `count` of these steps. Those that have stopped are skipped.
    /// </summary>
    public void Report(Report[] reports, int count)
    {
        fixed(void* first = reports)
        {
            Instance.Try(Native.goap_agents_report(
                Goap, (goap_report*)first, Native.Count(reports, count, nameof(reports))));
        }
    }

    /// <summary>Replaces the list's contents with what was drawn in the last frame.</summary>
    public void GetShapes(List<Shape> shapes)
    {
        shapes.Clear();
        uint count =
            Instance.Needed(Native.goap_crowd_shapes(Goap, Handle, null, 0, &count), &count);
        var raw = (goap_shape*)Reply.Array((int)count, sizeof(goap_shape));
        Check(Native.goap_crowd_shapes(Goap, Handle, raw, count, &count));
        for (int i = 0; i < count; ++i) shapes.Add(Shape.Copy(raw + i));
    }

    /// <param name="number">The game's own, as in `World.SetSquad`.</param>
    public Squad GetSquad(ulong number) => new Squad(this, number);

    /// <summary>All of its agents, as JSON.</summary>
    public string Save()
    {
        WriteMemo();
        return Instance.Save(Handle);
    }

    /// <summary>
    /// Replaces the file in one step. A crash, a power cut or a full disk leaves the old save or
    /// the new one, whole.
    /// </summary>
    public void SaveFile(string path)
    {
        WriteMemo();
        Instance.SaveFile(Handle, path);
    }

    /// <summary>
    /// Afterwards it has just the saved agents and groups. An `Agent` or a `Group` stays valid if
    /// it is the saved one, or was added in the same order with the same type and entity; the rest
    /// come from `GetAgents`. Returns a line for each thing that no longer fits the content.
    /// </summary>
    public string[] Restore(string json) => Instance.Announce(RestoreQuietly(json).Notes);

    /// <summary>
    /// As `Restore`. Returns false only if there is no such file, as on a game's first start. If
    /// something no longer fits, it keeps a copy as `Instance.KeepFile` does, and a last note says
    /// where. So the game can save over the file, unless this throws.
    /// </summary>
    public bool RestoreFile(string path) => RestoreFile(path, out string[] _);

    public bool RestoreFile(string path, out string[] notes) => Instance.RestoreFile(
        path, RestoreQuietly, out notes);

    void WriteMemo()
    {
        if (Owner == null) return;
        string memo = Owner.BeforeSave();
        using (Loan loan = Loan.Take())
            Check(Native.goap_crowd_set_memo(Goap, Handle, loan.Text(memo)));
    }

    internal RestoreResult RestoreQuietly(string json)
    {
        Owner?.BeforeRestore();
        RestoreResult result = Instance.Restore(Handle, json);
        byte* memo;
        Check(Native.goap_crowd_memo(Goap, Handle, &memo));
        Owner?.AfterRestore(Instance.Read(memo), result);
        return result;
    }

    void Remember(AgentType type)
    {
        if (!types.Contains(type)) types.Add(type);
    }

    Agent Add(ulong type, ulong group, Entity entity, ulong seed)
    {
        var options = new goap_agent_options {
            size = (uint)sizeof(goap_agent_options),
            type = type,
            group = group,
            entity = entity,
            seed = seed,
        };
        ulong agent;
        Check(Native.goap_agent_create(Goap, Handle, &options, &agent));
        return new Agent(Instance, agent);
    }
}
}
