using System.Collections.Generic;

namespace Goap
{
/// <summary>What an agent wants. Conditions are written as in a domain file.</summary>
public sealed unsafe class Goal
{
    /// <param name="name">An order needs none.</param>
    public Goal(string name = null) => Name = name;

    public string Name { get; }
    public List<string> Wants { get; } = new List<string>();
    /// <summary>It is taken up only when these hold.</summary>
    public List<string> When { get; } = new List<string>();
    /// <summary>It is dropped when these no longer hold.</summary>
    public List<string> KeepWhile { get; } = new List<string>();
    /// <summary>Higher is more urgent. By default 0.</summary>
    public Expr Priority { get; set; }
    /// <summary>It is a milestone: once met, it is over for good.</summary>
    public bool Once { get; set; }
    /// <summary>Its plans are cheapest in seconds, and foresee timers.</summary>
    public bool MinimizeTime { get; set; }
    /// <summary>In place of wants: a number to raise as fast as can be, without end.</summary>
    public Expr Maximize { get; set; }

    internal goap_goal_options Lend(Loan loan) => new goap_goal_options {
        size = (uint)sizeof(goap_goal_options),
        flags = Native.When(Once, Native.GOAP_ONCE) |
                Native.When(MinimizeTime, Native.GOAP_LEAST_TIME),
        name = loan.Text(Name),
        when = loan.List(When),
        keep_while = loan.List(KeepWhile),
        wants = loan.List(Wants),
        priority = loan.Text(Priority.Text),
        maximize = loan.Text(Maximize.Text),
    };
}

/// <summary>
/// Makes a domain in code. Declarations may come in any order, and are checked together by
/// `Build`. A group has one value of whatever is `shared`. Times are seconds.
/// </summary>
public sealed unsafe class DomainBuilder : InstanceObject
{
    readonly List<GoapAction> actions = new List<GoapAction>();

    public DomainBuilder(Instance instance) : base(instance)
    {
        fixed(ulong* handle = &Handle) Check(Native.goap_builder_create(Goap, handle));
    }

    public void AddFlag(string name, bool start = false, bool shared = false) => AddFact(
        name, start, default, default, null, false, shared);

    /// <param name="start">By default the first option.</param>
    public void AddChoice(string name, string[] options, string start = null,
        bool shared = false) => AddFact(name, start, default, default, options, false, shared);

    /// <param name="clamp">It stops at its bounds, instead of ruling the effect out.</param>
    /// <param name="cap">No gain takes it above this.</param>
    public void AddWhole(string name, long start = 0, long min = 0, long max = long.MaxValue,
        bool clamp = false, bool shared = false,
        Expr cap = default) => AddFact(name, start, min, max, null, clamp, shared, default, cap);

    /// <param name="clamp">It stops at its bounds, instead of ruling the effect out.</param>
    /// <param name="rate">What it gains each second.</param>
    /// <param name="cap">No gain takes it above this.</param>
    public void AddReal(string name, double start = 0, double min = 0, double max = double.MaxValue,
        bool clamp = false, bool shared = false, Expr rate = default,
        Expr cap = default) => AddFact(name, start, min, max, null, clamp, shared, rate, cap);

    /// <summary>As `AddReal`. By default `max` is the largest that there is.</summary>
    public void AddBig(string name, BigNumber start = default, BigNumber min = default,
        BigNumber? max = null, bool clamp = false, bool shared = false, Expr rate = default,
        Expr cap = default)
    {
        Value most = max.HasValue ? max.Value : default(Value);
        AddFact(name, start, min, most, null, clamp, shared, rate, cap);
    }

    /// <summary>Names an expression, which is read like a fact and is never set or saved.</summary>
    public void AddDerived(string name, Expr expression)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_derived_options {
                size = (uint)sizeof(goap_derived_options),
                name = loan.Text(name),
                expression = loan.Text(expression.Text),
            };
            Check(Native.goap_builder_add_derived(Goap, Handle, &options));
        }
    }

    /// <param name="start">It also gives the type.</param>
    public void AddVariable(string name, Value start, bool shared = false) => AddInput(
        name, start, Native.When(shared, Native.GOAP_SHARED));

    /// <param name="sample">It gives the type of the payloads, which by default is a flag.</param>
    public void AddChannel(string name, Value sample = default, bool shared = false) => AddInput(
        name, sample, Native.GOAP_CHANNEL | Native.When(shared, Native.GOAP_SHARED));

    /// <summary>Agent types of the domain also run the action's code.</summary>
    public void AddAction(GoapAction action)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_action_options {
                size = (uint)sizeof(goap_action_options),
                name = loan.Text(Native.Required(action, nameof(action)).Name),
                flags = Native.When(action.Committed, Native.GOAP_COMMITTED) |
                        Native.When(!action.Offline, Native.GOAP_ONLINE_ONLY) |
                        Native.When(action.Refills, Native.GOAP_REFILLS) |
                        Native.When(action.Resets, Native.GOAP_RESETS) |
                        Native.When(action.Removes, Native.GOAP_REMOVES),
                cost = loan.Text(action.Cost.Text),
                duration = loan.Text(action.Duration.Text),
                needs = loan.List(action.Needs),
                keep_while = loan.List(action.KeepWhile),
                effects = loan.List(action.Effects),
                expects = loan.List(action.Expects),
                keep = loan.List(action.Keep),
                outcomes = (goap_outcome*)loan.Array(action.Outcomes.Count, sizeof(goap_outcome)),
                at = loan.Text(action.At),
                becomes = loan.Text(action.Becomes),
                same_as = loan.Text(action.SameAs),
            };
            foreach (Outcome outcome in action.Outcomes)
            {
                options.outcomes[options.outcome_count++] =
                    Native.Required(outcome, nameof(outcome)).Lend(loan);
            }
            Check(Native.goap_builder_add_action(Goap, Handle, &options));
        }
        actions.Add(action);
    }

    public void AddGoal(Goal goal)
    {
        using (Loan loan = Loan.Take())
        {
            goap_goal_options options = Native.Required(goal, nameof(goal)).Lend(loan);
            Check(Native.goap_builder_add_goal(Goap, Handle, &options));
        }
    }

    /// <summary>
    /// A kind of object. Each object of it has the facts that are named as "tree.height" is.
    /// </summary>
    public void AddKind(string name)
    {
        using (Loan loan = Loan.Take())
            Check(Native.goap_builder_add_kind(Goap, Handle, loan.Text(name)));
    }

    public void AddJob(Job job)
    {
        using (Loan loan = Loan.Take())
        {
            goap_job_options options = Native.Required(job, nameof(job)).Lend(loan);
            Check(Native.goap_builder_add_job(Goap, Handle, &options));
        }
    }

    /// <summary>What a unit of the way to a target adds to a plan's cost. At first 1.</summary>
    public void SetTravelCost(double cost) => Check(
        Native.goap_builder_set_travel_cost(Goap, Handle, cost));

    /// <param name="effects">With commas between them, as also in `when`.</param>
    public void AddTimer(
        string name, Expr every, string effects, string when = null, bool shared = false)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_timer_options {
                size = (uint)sizeof(goap_timer_options),
                flags = Native.When(shared, Native.GOAP_SHARED),
                period = loan.Text(every.Text),
                name = loan.Text(name),
                when = loan.Text(when),
                effects = loan.Text(effects),
            };
            Check(Native.goap_builder_add_timer(Goap, Handle, &options));
        }
    }

    /// <summary>The rules for an absence, which lasts from a catch-up to the next frame.</summary>
    /// <param name="flag">A fact that is true throughout.</param>
    /// <param name="limit">The most seconds of it that count. By default all.</param>
    public void SetAway(string flag = null, Expr limit = default)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_away_options {
                size = (uint)sizeof(goap_away_options),
                flag = loan.Text(flag),
                limit = loan.Text(limit.Text),
            };
            Check(Native.goap_builder_set_away(Goap, Handle, &options));
        }
    }

    /// <param name="raisedBy">Such as "on alarm, failed attack by 0.25".</param>
    /// <param name="speed">Multiplies the speed of travel while it is the mood.</param>
    public void AddMood(string name, string raisedBy = null, double halfLife = 10,
        double threshold = 0.3, double speed = 1)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_mood_options {
                size = (uint)sizeof(goap_mood_options),
                half_life = Native.ExactTime(halfLife),
                threshold = Native.Exact(threshold),
                speed = Native.Exact(speed),
                name = loan.Text(name),
                raised_by = loan.Text(raisedBy),
            };
            Check(Native.goap_builder_add_mood(Goap, Handle, &options));
        }
    }

    /// <summary>
    /// Lets old saves find a fact, an option, an action or a goal by its new name.
    /// </summary>
    public void AddRename(string former, string present)
    {
        using (Loan loan = Loan.Take())
        {
            Check(Native.goap_builder_add_rename(
                Goap, Handle, loan.Text(former), loan.Text(present)));
        }
    }

    /// <summary>Checks the domain and prepares its goals. The builder can be used again.</summary>
    public Domain Build(DomainOptions options = null) => new Domain(
        Instance, new goap_domain_options { builder = Handle }, options, actions);

    void AddFact(string name, Value start, Value min, Value max, string[] oneOf, bool clamp,
        bool shared, Expr rate = default, Expr cap = default)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_fact_options {
                size = (uint)sizeof(goap_fact_options),
                flags =
                    Native.When(clamp, Native.GOAP_CLAMP) | Native.When(shared, Native.GOAP_SHARED),
                start = start.Lend(loan),
                min = min.Plain,
                max = max.Plain,
                name = loan.Text(name),
                one_of = loan.Text(Native.Join(oneOf)),
                rate = loan.Text(rate.Text),
                cap = loan.Text(cap.Text),
            };
            Check(Native.goap_builder_add_fact(Goap, Handle, &options));
        }
    }

    void AddInput(string name, Value start, uint flags)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_variable_options {
                size = (uint)sizeof(goap_variable_options),
                flags = flags,
                start = start.Lend(loan),
                name = loan.Text(name),
            };
            Check(Native.goap_builder_add_variable(Goap, Handle, &options));
        }
    }
}
}
