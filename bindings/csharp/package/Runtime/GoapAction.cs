using System.Collections.Generic;

namespace Goap
{
/// <summary>
/// Something that an agent can do. Give it needs, effects and a cost, and override its check and
/// its start, update and stop. As it is, a step of it takes its duration.
/// </summary>
public unsafe class GoapAction : Behavior
{
    public GoapAction(string name) : base(name) { }

    // What `DomainBuilder.AddAction` declares. A domain file has its own say on these.

    /// <summary>By default 1.</summary>
    public Expr Cost { get; set; }
    /// <summary>In seconds. By default 0.</summary>
    public Expr Duration { get; set; }
    /// <summary>Conditions, as in a domain file: "not hurt", "wood >= 10".</summary>
    public List<string> Needs { get; } = new List<string>();
    /// <summary>Needs that must go on holding: the step stops as soon as one fails.</summary>
    public List<string> KeepWhile { get; } = new List<string>();
    /// <summary>As in a domain file: "armed", "wood -= 10".</summary>
    public List<string> Effects { get; } = new List<string>();
    /// <summary>Effects that the planner assumes and the agent never applies.</summary>
    public List<string> Expects { get; } = new List<string>();
    /// <summary>No other goal interrupts a step that is at its target.</summary>
    public bool Committed { get; set; }
    /// <summary>An agent may use it while catching up.</summary>
    public bool Offline { get; set; } = true;
    /// <summary>
    /// The world would have had more for it while the player was away, such as new enemies. Offline
    /// it then has no check, target or walk, and just takes its duration.
    /// </summary>
    public bool Refills { get; set; }
    /// <summary>Drawn one by one after the effects. `OnOutcome` replaces them too.</summary>
    public List<Outcome> Outcomes { get; } = new List<Outcome>();
    /// <summary>Prestige: the facts that it neither keeps nor changes start over.</summary>
    public bool Resets { get; set; }
    /// <summary>The facts that `Resets` leaves alone.</summary>
    public List<string> Keep { get; } = new List<string>();
    /// <summary>A kind. It is done at one such object, which the planner chooses.</summary>
    public string At { get; set; }
    /// <summary>The kind that the object then is, with its facts at their starts.</summary>
    public string Becomes { get; set; }
    /// <summary>The object is then gone.</summary>
    public bool Removes { get; set; }
    /// <summary>An action added before this one. The object is where that was last done.</summary>
    public string SameAs { get; set; }

    // How an agent type carries it out.

    /// <summary>
    /// A step first moves to within this distance of its target. By default that is 1 with `At`,
    /// `Tags`, `Variable` or `Reserve`, 1.2 for `AttackNearestEnemy`, and otherwise it stays put.
    /// </summary>
    public float? Range { get; set; }
    /// <summary>The target is the nearest free entity that has one of these tags.</summary>
    public List<string> Tags { get; } = new List<string>();
    /// <summary>Entities further away than this do not count for `Tags` and `At`.</summary>
    public float? Radius { get; set; }
    /// <summary>The target is the point or entity that this variable holds.</summary>
    public string Variable { get; set; }
    /// <summary>Added to the cost for each unit of the way to such a target.</summary>
    public double PathCost { get; set; } = 1;
    /// <summary>A step keeps its target from all other steps that reserve.</summary>
    public bool Reserve { get; set; }
    /// <summary>It stays reserved, as a seat does, until the agent sets off for another.</summary>
    public bool KeepTarget { get; set; }
    /// <summary>The game performs a step on the event `Perform`, and reports its end.</summary>
    public bool Reported { get; set; }
    /// <summary>The tree, machine or registered behavior that performs a step instead.</summary>
    public string Behavior { get; set; }
    /// <summary>
    /// The same for a step offline, which otherwise takes its duration. There are no frames then,
    /// so it waits by `Progress.RunningUntil`.
    /// </summary>
    public string OfflineBehavior { get; set; }

    /// <summary>
    /// What the world says about the action now. It runs for each plan that could use the action,
    /// whenever a step of it starts, and on the way to the target, offline too. It may only read.
    /// </summary>
    protected virtual Check OnCheck(Context context) => Check.Available;

    /// <summary>
    /// Changes the facts in place of the effects, online and offline alike, as for random loot.
    /// If it returns false, that is undone and the step fails.
    /// </summary>
    protected virtual bool OnOutcome(Context context) => true;

    internal Check Examine(Context context) => OnCheck(context);
    internal bool Conclude(Context context) => OnOutcome(context);

    internal virtual goap_binding Bind(Registry registry, Loan loan) => new goap_binding {
        size = (uint)sizeof(goap_binding),
        flags = Native.When(Reserve, Native.GOAP_RESERVE) |
                Native.When(KeepTarget, Native.GOAP_KEEP_TARGET) |
                Native.When(Reported, Native.GOAP_REPORTED),
        range = Native.Exact(Range),
        radius = Native.Exact(Radius),
        path_cost = Native.Exact(PathCost),
        tags = loan.List(Tags),
        variable = loan.Text(Variable),
        action = loan.Text(Name),
        behavior = loan.Text(Behavior ?? (Performs ? registry.AddPerformer(this) : null)),
        offline_behavior = loan.Text(OfflineBehavior),
        user = registry.Instance.User(this),
        check = Overrides((Checker)OnCheck) ? AgentCallbacks.Check : default,
        outcome = Overrides((Condition)OnOutcome) ? AgentCallbacks.Outcome : default,
    };

    delegate Check Checker(Context context);
}

/// <summary>A part of an action's result that is left to chance.</summary>
public sealed unsafe class Outcome
{
    /// <summary>By default 1.</summary>
    public Expr Chance { get; set; }
    /// <summary>They may draw: "gold += random(1, 6)".</summary>
    public List<string> Effects { get; } = new List<string>();

    internal goap_outcome Lend(Loan loan) => new goap_outcome {
        size = (uint)sizeof(goap_outcome),
        chance = loan.Text(Chance.Text),
        effects = loan.List(Effects),
    };
}

/// <summary>The result of a procedural check.</summary>
public struct Check
{
    internal goap_check Raw;

    public static Check Unavailable => default;
    public static Check Available => At(default);

    /// <summary>Available, with an entity or a point as its target, or none.</summary>
    /// <param name="extraCost">Negative counts as 0. Infinity or NaN keeps it out of plans.</param>
    public static Check At(Value target, double extraCost = 0) => new Check {
        Raw = { target = target.Plain, extra_cost = extraCost, available = 1 },
    };
}

/// <summary>Deals the blows of the stock attacks.</summary>
public interface IStriker
{
    /// <summary>Deals one blow, and returns whether it was the last.</summary>
    bool Strike(Context attacker, Entity target, double damage);
}

/// <summary>Follows the nearest enemy, and strikes until it is defeated.</summary>
public abstract unsafe class AttackNearestEnemy : GoapAction, IStriker
{
    protected AttackNearestEnemy(string name) : base(name) { }

    /// <summary>The seconds that a blow takes.</summary>
    public double Swing { get; set; } = 1;
    /// <summary>An enemy is an entity that has one of these.</summary>
    public List<string> Enemies { get; } = new List<string>();

    public abstract bool Strike(Context attacker, Entity target, double damage);

    internal override goap_binding Bind(Registry registry, Loan loan)
    {
        goap_binding binding = base.Bind(registry, loan);
        binding.swing = Native.ExactTime(Swing);
        binding.enemies = loan.Text(Native.Join(Enemies));
        binding.strike = AgentCallbacks.Strike;
        return binding;
    }
}
}
