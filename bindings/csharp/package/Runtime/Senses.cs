using System.Collections.Generic;

// Times are seconds. `Feeds` names the facts and variables that get what is known, each under the
// name of what it gets: `Feeds = { ["sees"] = "sees_enemy" }`.

namespace Goap
{
/// <summary>The game's own sense, at its own rate.</summary>
public sealed unsafe class Sensor
{
    /// <summary>Its key in saves.</summary>
    public string Name { get; set; } = "sensor";
    public double Every { get; set; } = 0.25;
    /// <summary>Required.</summary>
    public Sense Sense { get; set; }

    internal goap_sensor Lend(Instance instance, Loan loan) => new goap_sensor {
        size = (uint)sizeof(goap_sensor),
        every = Native.ExactTime(Every),
        name = loan.Text(Name),
        user = instance.User(Native.Required(Sense, nameof(Sense))),
        sense = AgentCallbacks.Sense,
    };
}

/// <summary>A part of an agent that keeps facts and variables up to date.</summary>
public abstract unsafe class Faculty
{
    internal Faculty() { }

    public Dictionary<string, string> Feeds { get; } = new Dictionary<string, string>();
    /// <summary>How often it is updated.</summary>
    public double Every { get; set; } = 0.25;

    internal byte* LendFeeds(Loan loan)
    {
        var feeds = new List<string>();
        foreach (var feed in Feeds) feeds.Add(feed.Key + ": " + feed.Value);
        return loan.List(feeds);
    }
}

/// <summary>
/// Feeds sees, count, entity, distance and position. What it sees also goes into the agent's
/// memory and its squad's.
/// </summary>
public sealed unsafe class Sight : Faculty
{
    /// <summary>Its key in saves.</summary>
    public string Name { get; set; } = "sight";
    public float Range { get; set; } = 10;
    /// <summary>In degrees, from edge to edge.</summary>
    public float FieldOfView { get; set; } = 360;
    /// <summary>How many of the nearest it takes in, up to 64.</summary>
    public int MaxCount { get; set; } = 4;
    /// <summary>What it looks for. By default every other entity.</summary>
    public List<string> Tags { get; } = new List<string>();

    internal goap_sight Lend(Loan loan) => new goap_sight {
        size = (uint)sizeof(goap_sight),
        max_count = Native.Exact(MaxCount),
        range = Native.Exact(Range),
        field_of_view = Native.Exact(FieldOfView),
        every = Native.ExactTime(Every),
        name = loan.Text(Name),
        tags = loan.List(Tags),
        feeds = LendFeeds(loan),
    };
}

/// <summary>
/// Where entities were last seen, with a confidence that decays from 1. Of the surest, it feeds
/// remembers, entity, position, confidence and age.
/// </summary>
public sealed unsafe class Memory : Faculty
{
    /// <summary>In sightings, up to 64.</summary>
    public int Capacity { get; set; } = 4;
    public double HalfLife { get; set; } = 5;
    /// <summary>The confidence below which it forgets.</summary>
    public double Threshold { get; set; } = 0.1;
    /// <summary>A channel of points at which there was a noise.</summary>
    public string Hears { get; set; }
    /// <summary>The confidence in what it hears.</summary>
    public double Noise { get; set; } = 0.5;

    internal goap_memory* Lend(Loan loan)
    {
        var memory = (goap_memory*)loan.Array(1, sizeof(goap_memory));
        *memory = new goap_memory {
            size = (uint)sizeof(goap_memory),
            capacity = Native.Exact(Capacity),
            half_life = Native.ExactTime(HalfLife),
            threshold = Native.Exact(Threshold),
            noise = Native.Exact(Noise),
            every = Native.ExactTime(Every),
            hears = loan.Text(Hears),
            feeds = LendFeeds(loan),
        };
        return memory;
    }
}

/// <summary>
/// Lets an agent take part in its entity's squad. It feeds size, rank, leads, order,
/// order_position, order_target and the channel orders; pending, done and failed, which count the
/// members' answers; a memory's feeds; and FIGURE.sum, .mean, .min, .max.
/// </summary>
public sealed unsafe class SquadMember : Faculty
{
    /// <summary>Between the places of a formation.</summary>
    public float Spacing { get; set; } = 1.5f;

    internal goap_squad_member* Lend(Loan loan)
    {
        var member = (goap_squad_member*)loan.Array(1, sizeof(goap_squad_member));
        *member = new goap_squad_member {
            size = (uint)sizeof(goap_squad_member),
            spacing = Native.Exact(Spacing),
            every = Native.ExactTime(Every),
            feeds = LendFeeds(loan),
        };
        return member;
    }
}
}
