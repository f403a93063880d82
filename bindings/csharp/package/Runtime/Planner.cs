using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Goap
{
/// <summary>What to plan for, and from where. It can be changed and used again.</summary>
public sealed unsafe class Request
{
    readonly Settings settings = new Settings();

    public Id Goal { get; set; }
    /// <summary>A goal made on the spot, in place of `Goal`: "gold >= 100".</summary>
    public List<string> Wants { get; } = new List<string>();
    /// <summary>The agent whose facts are the start. By default the domain's start.</summary>
    public Agent Agent { get; set; }
    /// <summary>The objects that the plan can use. By default there are none.</summary>
    public ObjectScene Surroundings { get; set; }
    public Mode Mode { get; set; }
    /// <summary>The search's whole budget, in units of about a quarter of a microsecond.</summary>
    public long Expansions { get; set; } = 4000000;

    /// <summary>Gives a fact its value at the start.</summary>
    public Request Set(Id fact, Value value)
    {
        settings.Set(fact, value);
        return this;
    }

    public Request Disable(Id action) => Set(action, false);
    public Request SetExtraCost(Id action, double cost) => Set(action, cost);

    /// <summary>Takes back what the last three calls said.</summary>
    public void Clear() => settings.Clear();

    internal goap_request Lend(Loan loan) => new goap_request {
        size = (uint)sizeof(goap_request),
        mode = (uint)Mode,
        goal = Goal,
        setting_count = settings.Count,
        agent = Agent.Handle,
        expansions = Native.Exact(Expansions),
        settings = settings.Lend(loan),
        wants = loan.List(Wants),
        surroundings = Surroundings?.Handle ?? 0,
    };
}

/// <summary>
/// Exactly `Times` single applications of one action, or else a wait or a loop. Only plans in which
/// time matters have waits, and only very long ones have loops.
/// </summary>
public readonly unsafe struct Step
{
    public readonly long Times;
    /// <summary>None for a wait or a loop.</summary>
    public readonly Id Action;
    /// <summary>The entity that the plan has chosen for the action, or none.</summary>
    public readonly Entity Target;
    readonly uint deliberate;
    readonly uint loop;
    readonly long wait;

    /// <summary>What a loop goes through, `Times` times. It is null for any other step.</summary>
    public IReadOnlyList<Step> Repeat { get; }
    public bool IsLoop => Repeat != null;
    public bool IsWait => Action == Id.None && !IsLoop;
    /// <summary>The whole length of a wait in seconds, with any part that has passed.</summary>
    public double Wait => Native.Seconds(wait);
    /// <summary>
    /// Whether the wait pays in itself. Any other lasts just until the next step can start, or the
    /// goal is met, and an agent that is ahead or behind adjusts it.
    /// </summary>
    public bool Deliberate => deliberate != 0;

    Step(goap_step raw)
    {
        Times = raw.times;
        Action = raw.action;
        Target = raw.target;
        deliberate = raw.deliberate;
        loop = raw.loop;
        wait = raw.wait;
        Repeat = raw.loop != 0 ? new List<Step>() : null;
    }

    /// <summary>Such as "chop x10", "fell at #7", "wait 2.5 s" or "(chop, sell) x50".</summary>
    public string ToString(Domain domain) => ToString(domain, null);

    /// <summary>The same with the names that the scene gives its objects.</summary>
    public string ToString(Domain domain, ObjectScene scene)
    {
        string times = Times > 1 ? " x" + Times : "";
        if (IsLoop) return "(" + ToString(Repeat, domain, scene) + ")" + times;
        string at =
            Target != Entity.None ? " at " + (scene?.NameOf(Target) ?? "#" + (ulong)Target) : "";
        if (!IsWait) return domain.NameOf(Action) + at + times;
        decimal seconds = (decimal)wait / Native.GOAP_SECOND;
        return "wait " + seconds.ToString("0.######", CultureInfo.InvariantCulture) + " s";
    }

    internal static string ToString(IEnumerable<Step> steps, Domain domain,
        ObjectScene scene) => string.Join(", ", steps.Select(step => step.ToString(domain, scene)));

    // Fills an empty list. The loops come last, since reading them takes the same buffer.
    internal static void Read(Instance owner, goap_step* raw, uint count, List<Step> steps)
    {
        InstanceHandle goap = owner.Handle;
        for (int i = 0; i < count; ++i) steps.Add(new Step(raw[i]));
        foreach (Step step in steps)
        {
            if (!step.IsLoop) continue;
            count = owner.Needed(Native.goap_loop_steps(goap, step.loop, null, 0, &count), &count);
            raw = (goap_step*)Reply.Array((int)count, sizeof(goap_step));
            owner.Check(Native.goap_loop_steps(goap, step.loop, raw, count, &count));
            Read(owner, raw, count, (List<Step>)step.Repeat);
        }
    }
}

/// <summary>The result of a search. It is the caller's, so that its memory is used again.</summary>
public sealed class Plan
{
    internal goap_plan Raw;

    public PlanStatus Status => (PlanStatus)Raw.status;
    /// <summary>Whether it is proven that no plan is cheaper.</summary>
    public bool Optimal => Raw.optimal != 0;
    public double Cost => Raw.cost;
    /// <summary>It is proven that no plan costs less.</summary>
    public double LowerBound => Raw.lower_bound;
    /// <summary>The work that the search has done, in the unit of its budget.</summary>
    public long Expanded => Raw.expanded;
    public List<Step> Steps { get; } = new List<Step>();

    /// <summary>Such as "chop x10, wait 2.5 s, sell".</summary>
    public string ToString(Domain domain) => ToString(domain, null);
    /// <summary>The same with the names that the scene gives its objects.</summary>
    public string ToString(Domain domain, ObjectScene scene) => Step.ToString(Steps, domain, scene);
}

/// <summary>Plans without an agent. It holds one search, which can go on over frames.</summary>
public sealed unsafe class Planner : InstanceObject
{
    public Planner(Domain domain) : base(Native.Required(domain, nameof(domain)).Instance)
    {
        fixed(ulong* handle = &Handle)
        {
            Check(Native.goap_planner_create(Goap, domain.Handle, handle));
        }
    }

    /// <param name="slice">The search pauses after this much work. With 0 it never does.</param>
    public PlanStatus Find(Request request, Plan plan, long slice = 0)
    {
        using (Loan loan = Loan.Take())
        {
            goap_request raw = Native.Required(request, nameof(request)).Lend(loan);
            return Search(&raw, plan, slice);
        }
    }

    /// <summary>Continues a paused search. The plan does not depend on the slices.</summary>
    public PlanStatus Resume(Plan plan, long slice) => Search(null, plan, slice);

    /// <summary>Ends a paused search, with the best plan that it has.</summary>
    public PlanStatus Stop(Plan plan)
    {
        goap_plan raw = Emptied(plan);
        Check(Native.goap_planner_stop(Goap, Handle, &raw));
        return Fill(plan, raw);
    }

    /// <summary>
    /// Says what the target of a step saves over the best plan without it. It searches once more.
    /// </summary>
    /// <param name="step">Its place in the plan that was found last, from 0.</param>
    public string ExplainTarget(int step)
    {
        byte* text;
        Check(Native.goap_planner_explain_target(Goap, Handle, (uint)step, &text));
        return Instance.Read(text);
    }

    PlanStatus Search(goap_request* request, Plan plan, long slice)
    {
        goap_plan raw = Emptied(plan);
        Check(Native.goap_planner_find(Goap, Handle, request, slice, &raw));
        return Fill(plan, raw);
    }

    static goap_plan Emptied(Plan plan)
    {
        Native.Required(plan, nameof(plan)).Steps.Clear();
        return new goap_plan { size = (uint)sizeof(goap_plan) };
    }

    PlanStatus Fill(Plan plan, goap_plan raw)
    {
        plan.Raw = raw;
        uint count = raw.step_count;
        if (count == 0) return plan.Status;
        var steps = (goap_step*)Reply.Array((int)count, sizeof(goap_step));
        Check(Native.goap_planner_steps(Goap, Handle, steps, count, &count));
        Step.Read(Instance, steps, count, plan.Steps);
        return plan.Status;
    }
}
}
