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
    public double Period { get; set; }
    /// <summary>Its agents run on durations and effects alone.</summary>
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
    /// <summary>How often levels are reviewed, in seconds.</summary>
    public double ReviewPeriod { get; set; } = 0.25;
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
            review_period = Native.Time(ReviewPeriod),
            hysteresis = Hysteresis,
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
                period = Native.Time(level.Period),
                distance = level.Distance,
            };
        }
        return raw;
    }
}

/// <summary>
/// Holds agents of any types, and updates as many each frame as its budget allows. Disposing it
/// takes its agents with it. Times are seconds.
/// </summary>
public sealed unsafe class Crowd : InstanceObject
{
    public Crowd(Instance instance, CrowdOptions options = null) : base(instance)
    {
        using (Loan loan = Loan.Take())
        {
            goap_crowd_options raw = (options ?? new CrowdOptions()).Lend(instance, loan);
            fixed(ulong* handle = &Handle) Check(Native.goap_crowd_create(Goap, &raw, handle));
        }
    }

    /// <param name="entity">Its body in the game's world.</param>
    /// <param name="seed">For its random stream.</param>
    public Agent Add(AgentType type, Entity entity = Entity.None, ulong seed = 0) => Add(
        Native.Required(type, nameof(type)).Handle, 0, entity, seed);

    public Agent Add(Group group, Entity entity = Entity.None, ulong seed = 0) => Add(
        0, Native.Required(group, nameof(group)).Handle, entity, seed);

    /// <summary>
    /// Makes a type known, as restoring needs. It takes over the agents of an earlier type of the
    /// same name, as if they had been saved and restored, and returns what no longer fits.
    /// </summary>
    public string[] SetType(AgentType type)
    {
        byte* notes;
        Check(Native.goap_crowd_set_type(
            Goap, Handle, Native.Required(type, nameof(type)).Handle, &notes));
        return Instance.ReadLines(notes);
    }

    /// <summary>All agents, in the order in which they take their turns.</summary>
    public AgentList ListAgents()
    {
        uint count =
            Instance.Needed(Native.goap_crowd_agents(Goap, Handle, null, 0, &count), &count);
        var handles = (ulong*)Reply.Array((int)count, sizeof(ulong));
        Check(Native.goap_crowd_agents(Goap, Handle, handles, count, &count));
        var agents = new AgentList(Instance);
        for (int i = 0; i < count; ++i) agents.Add(new Agent(Instance, handles[i]));
        return agents;
    }

    /// <summary>The most turns of agents, and states expanded, in a frame. 0 is no limit.</summary>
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
    public FrameReport Update(double elapsed)
    {
        var frame = new FrameReport { Raw = { size = (uint)sizeof(goap_frame) } };
        Check(Native.goap_crowd_update(Goap, Handle, Native.Time(elapsed), &frame.Raw));
        return frame;
    }

    /// <summary>Passes time offline: a step takes its duration and its effects apply.</summary>
    /// <param name="budget">In events, jumps and expanded states. 0 is no limit.</param>
    public Summary CatchUp(double away, long budget = 0)
    {
        var summary = new Summary { Raw = { size = (uint)sizeof(goap_summary) } };
        Check(Native.goap_crowd_catch_up(Goap, Handle, Native.Time(away), budget, &summary.Raw));
        return summary;
    }

    /// <summary>What the type's agents did in the latest catch-up, by the action's index.</summary>
    public Tally[] GetTallies(AgentType type)
    {
        uint count = Instance.Needed(
            Native.goap_crowd_tallies(Goap, Handle, type.Handle, null, 0, &count), &count);
        var tallies = new Tally[count];
        fixed(Tally* first = tallies)
        {
            Check(Native.goap_crowd_tallies(Goap, Handle, type.Handle, first, count, &count));
        }
        return tallies;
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
    public string Save() => Instance.Save(Handle);

    /// <summary>
    /// Replaces all agents with new ones, which `ListAgents` gives. Returns a line for each thing
    /// in the save that no longer fits the content.
    /// </summary>
    public string[] Restore(string json) => Instance.Restore(Handle, json);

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

/// <summary>
/// Agents that have one value of each shared fact and variable. Disposing it takes its members
/// with it.
/// </summary>
public sealed unsafe class Group : InstanceObject
{
    public Group(Crowd crowd, AgentType type) : base(Native.Required(crowd, nameof(crowd)).Instance)
    {
        fixed(ulong* handle = &Handle)
        {
            Check(Native.goap_group_create(
                Goap, crowd.Handle, Native.Required(type, nameof(type)).Handle, handle));
        }
    }
}
}
