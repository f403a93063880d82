using System.Collections.Generic;
using System.Linq;

namespace Goap
{
/// <summary>What happened while the player was away. Times are seconds.</summary>
public sealed class Summary
{
    readonly goap_summary raw;

    internal Summary(goap_summary raw, List<Tally> tallies)
    {
        this.raw = raw;
        Tallies = tallies;
    }

    /// <summary>If not, catch up again with no further time. That summary includes this.</summary>
    public bool Finished => raw.finished != 0;
    public double Elapsed => Native.Seconds(raw.elapsed);
    public double Remaining => Native.Seconds(raw.remaining);
    /// <summary>From 0 to 1, for a progress bar.</summary>
    public double Progress => raw.remaining == 0 ? 1 : Elapsed / (Elapsed + Remaining);
    /// <summary>One for each action that was completed or failed, by type and action.</summary>
    public IReadOnlyList<Tally> Tallies { get; }

    /// <summary>One line for each tally.</summary>
    public override string ToString() => string.Concat(Tallies.Select(tally => tally + "\n"));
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
