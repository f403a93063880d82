using System.Collections.Generic;
using System.Linq;

namespace Goap
{
/// <summary>What happened while the player was away. Times are seconds.</summary>
public sealed class Summary
{
    readonly goap_summary raw;
    readonly List<Tally> tallies = new List<Tally>();
    readonly List<SkippedTimer> skipped = new List<SkippedTimer>();
    readonly List<Milestone> reached = new List<Milestone>();
    readonly List<string> problems = new List<string>();

    internal Summary(goap_summary raw) => this.raw = raw;

    /// <summary>If not, catch up again with no further time. That summary includes this.</summary>
    public bool Finished => raw.finished != 0;
    public double Elapsed => Native.Seconds(raw.elapsed);
    public double Remaining => Native.Seconds(raw.remaining);
    /// <summary>The most that any agent lost to its domain's limit on time away.</summary>
    public double Forfeited => Native.Seconds(raw.forfeited);
    /// <summary>From 0 to 1, for a progress bar.</summary>
    public double Progress => raw.remaining == 0 ? 1 : Elapsed / (Elapsed + Remaining);
    /// <summary>One for each action that was completed or failed, by type and action.</summary>
    public IReadOnlyList<Tally> Tallies => tallies;
    /// <summary>One for each timer whose effects could not always apply.</summary>
    public IReadOnlyList<SkippedTimer> Skipped => skipped;
    /// <summary>One for each milestone that any agent reached, by type and goal.</summary>
    public IReadOnlyList<Milestone> Reached => reached;
    /// <summary>
    /// A line for each skipped timer, each action that was left out for want of a duration or was
    /// in a loop, and each goal whose search ran out of budget.
    /// </summary>
    public IReadOnlyList<string> Problems => problems;

    /// <summary>One line for each tally and milestone, and then the problems.</summary>
    public override string ToString() => string.Concat(tallies.Select(tally => tally.ToString())
            .Concat(reached.Select(goal => goal.ToString()))
            .Concat(problems)
            .Select(line => line + "\n"));

    // Adds what the crowd's agents of that type did.
    internal unsafe void Read(Crowd crowd, AgentType type)
    {
        InstanceHandle goap = crowd.Goap;
        byte* text;
        Status status = Native.goap_crowd_problems(goap, crowd.Handle, type.Handle, &text);
        // The type has been replaced, or a callback has disposed the crowd.
        if (status == Status.NotFound || status == Status.BadHandle) return;
        crowd.Check(status);
        problems.AddRange(crowd.Instance.ReadLines(text));

        uint count = type.ActionCount;
        var steps = (goap_tally*)Reply.Array((int)count, sizeof(goap_tally));
        crowd.Check(
            Native.goap_crowd_tallies(goap, crowd.Handle, type.Handle, steps, count, &count));
        for (int i = 0; i < count; ++i)
        {
            if (steps[i].completed == 0 && steps[i].failed == 0) continue;
            tallies.Add(new Tally(type, new Id(IdKind.Action, i), steps[i]));
        }
        foreach (Id timer in type.Timers)
        {
            long firings;
            crowd.Check(
                Native.goap_crowd_skipped(goap, crowd.Handle, type.Handle, timer, &firings));
            if (firings > 0) skipped.Add(new SkippedTimer(type, timer, firings));
        }

        count = crowd.Instance.Needed(
            Native.goap_crowd_reached(goap, crowd.Handle, type.Handle, null, 0, &count), &count);
        var goals = (Id*)Reply.Array((int)count, sizeof(Id));
        crowd.Check(
            Native.goap_crowd_reached(goap, crowd.Handle, type.Handle, goals, count, &count));
        for (int i = 0; i < count; ++i) reached.Add(new Milestone(type, goals[i]));
    }
}

/// <summary>A goal with `Once` that an agent of one type has met.</summary>
public struct Milestone
{
    internal Milestone(AgentType type, Id goal)
    {
        Type = type;
        Goal = goal;
    }

    public AgentType Type { get; }
    public Id Goal { get; }

    /// <summary>Such as "bakery was reached".</summary>
    public override string ToString() => $"{Type?.Domain.NameOf(Goal)} was reached";
}

/// <summary>The firings of one timer that were skipped, for all agents of one type.</summary>
public struct SkippedTimer
{
    internal SkippedTimer(AgentType type, Id timer, long firings)
    {
        Type = type;
        Timer = timer;
        Firings = firings;
    }

    public AgentType Type { get; }
    public Id Timer { get; }
    public long Firings { get; }
}

/// <summary>The steps of one action, by all agents of one type.</summary>
public struct Tally
{
    readonly goap_tally raw;

    internal Tally(AgentType type, Id action, goap_tally raw)
    {
        Type = type;
        Action = action;
        this.raw = raw;
    }

    public AgentType Type { get; }
    public Id Action { get; }
    public long Completed => raw.completed;
    public long Failed => raw.failed;

    /// <summary>Such as "chop x640", or "chop x640 (2 failed)".</summary>
    public override string ToString()
    {
        string completed = $"{Type?.Domain.NameOf(Action)} x{Completed}";
        return Failed > 0 ? $"{completed} ({Failed} failed)" : completed;
    }
}
}
