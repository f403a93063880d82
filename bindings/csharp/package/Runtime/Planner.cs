using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Goap
{
/// <summary>What to plan for, and from where. It can be changed and used again.</summary>
public sealed unsafe class Request
{
    readonly List<Id> ids = new List<Id>();
    readonly List<Value> values = new List<Value>();

    public Id Goal { get; set; }
    /// <summary>A goal made on the spot, in place of `Goal`: "gold >= 100".</summary>
    public List<string> Wants { get; } = new List<string>();
    /// <summary>The agent whose facts are the start. By default the domain's start.</summary>
    public Agent Agent { get; set; }
    public Mode Mode { get; set; }
    /// <summary>The search's whole budget, in units of about a quarter of a microsecond.</summary>
    public long Expansions { get; set; } = 4000000;

    /// <summary>Gives a fact its value at the start.</summary>
    public Request Set(Id fact, Value value)
    {
        int place = ids.IndexOf(fact);
        if (place >= 0)
        {
            values[place] = value;
            return this;
        }
        ids.Add(fact);
        values.Add(value);
        return this;
    }

    public Request Disable(Id action) => Set(action, false);
    public Request SetExtraCost(Id action, double cost) => Set(action, cost);

    /// <summary>Takes back what the last three calls said.</summary>
    public void Clear()
    {
        ids.Clear();
        values.Clear();
    }

    internal goap_request Lend(Loan loan)
    {
        var settings = (goap_setting*)loan.Array(ids.Count, sizeof(goap_setting));
        for (int i = 0; i < ids.Count; ++i)
        {
            settings[i] = new goap_setting { id = ids[i], value = values[i].Lend(loan) };
        }
        return new goap_request {
            size = (uint)sizeof(goap_request),
            mode = (uint)Mode,
            goal = Goal,
            setting_count = (uint)ids.Count,
            agent = Agent.Handle,
            expansions = Native.Exact(Expansions),
            settings = settings,
            wants = loan.List(Wants),
        };
    }
}

public partial struct Step
{
    public bool IsWait => Action == Id.None;
    /// <summary>The whole length of a wait in seconds, with any part that has passed.</summary>
    public double Wait => Native.Seconds(wait);
    /// <summary>
    /// Whether the wait pays in itself. Any other lasts just until the next step can start, or the
    /// goal is met, and an agent that is ahead or behind adjusts it.
    /// </summary>
    public bool Deliberate => deliberate != 0;

    /// <summary>Such as "chop x10" or "wait 2.5 s".</summary>
    public string ToString(Domain domain)
    {
        if (!IsWait) return domain.NameOf(Action) + (Times > 1 ? " x" + Times : "");
        decimal seconds = (decimal)wait / Native.GOAP_SECOND;
        return "wait " + seconds.ToString("0.######", CultureInfo.InvariantCulture) + " s";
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
    public string ToString(Domain domain) => string.Join(
        ", ", Steps.Select(step => step.ToString(domain)));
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
        var steps = (Step*)Reply.Array((int)count, sizeof(Step));
        Check(Native.goap_planner_steps(Goap, Handle, steps, count, &count));
        for (int i = 0; i < count; ++i) plan.Steps.Add(steps[i]);
        return plan.Status;
    }
}
}
