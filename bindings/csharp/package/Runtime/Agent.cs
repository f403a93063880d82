using System;
using System.Collections.Generic;

namespace Goap
{
/// <summary>
/// A handle to one agent of a crowd. What the game changes takes effect in the agent's next turn,
/// before any time passes. Once the agent is gone, every call but `Dispose` throws.
/// </summary>
public unsafe struct Agent : IEquatable<Agent>, IDisposable
{
    /// <summary>For a number of taps: as many as can be afforded.</summary>
    public const long AllAffordable = Native.GOAP_ALL_AFFORDABLE;

    readonly Instance instance;
    internal readonly ulong Handle;

    internal Agent(Instance instance, ulong handle)
    {
        this.instance = instance;
        Handle = handle;
    }

    /// <summary>
    /// A fact, a variable, a derived value, a mood's level, or how many steps of an action have
    /// succeeded.
    /// </summary>
    public Value this[Id id]
    {
        get
        {
            goap_value value;
            Check(Native.goap_agent_get(Goap, Handle, id, &value));
            if ((ValueKind)value.type != ValueKind.Choice) return Value.Copy(value);
            ulong handle = Handle;
            byte* option;
            Check(Native.goap_agents_get(Goap, &handle, 1, id, (uint)ValueKind.Text, &option));
            return new Value(value, instance.Read(option));
        }
    }

    // Each is null while the derived value has none, or one that is too large for the type.

    public bool? Get(Derived<bool> derived)
    {
        bool value;
        return TryGet(derived, ValueKind.Flag, &value) ? value : default(bool?);
    }

    public long? Get(Derived<long> derived)
    {
        long value;
        return TryGet(derived, ValueKind.Whole, &value) ? value : default(long?);
    }

    public double? Get(Derived<double> derived)
    {
        double value;
        return TryGet(derived, ValueKind.Real, &value) ? value : default(double?);
    }

    public BigNumber? Get(Derived<BigNumber> derived)
    {
        BigNumber value;
        return TryGet(derived, ValueKind.Big, &value) ? value : default(BigNumber?);
    }

    public string Get(Derived<string> derived)
    {
        byte* option;
        return TryGet(derived, ValueKind.Text, &option) ? instance.Read(option) : null;
    }

    /// <summary>Sets a fact or a variable, and throws if the value does not fit.</summary>
    public void Set(Id id, Value value)
    {
        using (Loan loan = Loan.Take())
        {
            goap_value raw = value.Lend(loan);
            Check(Native.goap_agent_set(Goap, Handle, id, &raw));
        }
    }

    /// <summary>If the sum does not fit the fact, it warns and returns false.</summary>
    public bool Add(Id fact, Value amount) => Owner.TryAloud(AddTo(fact, amount));
    /// <summary>The same without a warning, for a game that looks at the result.</summary>
    public bool TryAdd(Id fact, Value amount) => Try(AddTo(fact, amount));

    public void Send(Id channel) => Send(channel, true);

    public void Send(Id channel, Value payload)
    {
        using (Loan loan = Loan.Take())
        {
            goap_value raw = payload.Lend(loan);
            Check(Native.goap_agent_send(Goap, Handle, channel, &raw));
        }
    }

    /// <summary>The value of a condition or a score, such as "falling(health, 20, 50)".</summary>
    public Value Evaluate(string expression)
    {
        using (Loan loan = Loan.Take())
        {
            goap_value value;
            Check(Native.goap_agent_evaluate(Goap, Handle, loan.Text(expression), &value));
            return Value.Copy(value);
        }
    }

    /// <summary>What it is doing now.</summary>
    public AgentInfo Info
    {
        get {
            ulong handle = Handle;
            var info = new AgentInfo { Raw = { size = (uint)sizeof(goap_agent_info) } };
            Check(Native.goap_agents_describe(Goap, &handle, 1, &info.Raw));
            return info;
        }
    }

    public AgentType Type => Owner.Types[Info.Raw.type];

    /// <summary>Null unless it is in one.</summary>
    public Group? Group
    {
        get {
            ulong group = Info.Raw.group;
            return group != 0 ? new Group(instance, group) : default(Group?);
        }
    }

    /// <summary>Fills the list with what is left of its plan, the running step included.</summary>
    public void GetPlan(List<Step> steps)
    {
        steps.Clear();
        uint count = Owner.Needed(Native.goap_agent_plan(Goap, Handle, null, 0, &count), &count);
        var raw = (goap_step*)Reply.Array((int)count, sizeof(goap_step));
        Check(Native.goap_agent_plan(Goap, Handle, raw, count, &count));
        Step.Read(Owner, raw, count, steps);
    }

    /// <summary>Says why it is doing what it does, or nothing. It is slow.</summary>
    public string Explain()
    {
        byte* text;
        Check(Native.goap_agent_explain(Goap, Handle, &text));
        return instance.Read(text);
    }

    /// <summary>Whether `Tap` would apply it. No callback is asked, so one may refuse.</summary>
    public bool CanTap(Id action)
    {
        uint can;
        Check(Native.goap_agent_can_tap(Goap, Handle, action, &can));
        return can != 0;
    }

    /// <summary>Applies an action at once. If it cannot, it warns and returns false.</summary>
    public bool Tap(Id action) => Owner.TryAloud(Native.goap_agent_tap(Goap, Handle, action));
    /// <summary>The same without a warning, for a game that looks at the result.</summary>
    public bool TryTap(Id action) => Try(Native.goap_agent_tap(Goap, Handle, action));

    /// <summary>
    /// Taps until one fails, at most that often, and returns how many did not. The result is that
    /// of single taps, but a run of equal ones is quick. Of others, it makes at most a million.
    /// </summary>
    public long Tap(Id action, long times)
    {
        long tapped;
        Check(Native.goap_agent_tap_many(Goap, Handle, action, times, &tapped));
        return tapped;
    }

    /// <summary>
    /// Fills the quote with what that would do, and returns it. It asks no callback and draws no
    /// outcome.
    /// </summary>
    public Quote QuoteTaps(Id action, Quote quote, long times = AllAffordable)
    {
        Native.Required(quote, nameof(quote)).Prices.Clear();
        long affordable = 0;
        goap_price* raw;
        Status status;
        // Asking for the count first would work the quote out twice.
        uint count = 8;
        do {
            raw = (goap_price*)Reply.Array((int)count, sizeof(goap_price));
            status = Native.goap_agent_quote_taps(
                Goap, Handle, action, times, &affordable, raw, count, &count);
        } while (status == Status.ShortBuffer);
        quote.Times = affordable;
        Check(status);
        for (int i = 0; i < count; ++i) quote.Prices.Add(new Price(raw[i]));
        return quote;
    }

    /// <summary>
    /// The seconds until `CanTap`, if only rates and timers change the facts. Null for never.
    /// </summary>
    public double? TimeUntil(Id action)
    {
        long time;
        Check(Native.goap_agent_time_until_ready(Goap, Handle, action, &time));
        return Native.SecondsOrNever(time);
    }

    /// <summary>The same, until conditions such as "gold >= 100, not hurt" hold.</summary>
    public double? TimeUntil(string conditions)
    {
        using (Loan loan = Loan.Take())
        {
            long time;
            Check(Native.goap_agent_time_until(Goap, Handle, loan.Text(conditions), &time));
            return Native.SecondsOrNever(time);
        }
    }

    /// <summary>Whether the goal is a milestone that has been met.</summary>
    public bool Reached(Id goal)
    {
        uint reached;
        Check(Native.goap_agent_reached(Goap, Handle, goal, &reached));
        return reached != 0;
    }

    /// <summary>Adds a goal that stands until it is met or canceled.</summary>
    public Id Order(Goal goal)
    {
        using (Loan loan = Loan.Take())
        {
            goap_goal_options raw = Native.Required(goal, nameof(goal)).Lend(loan);
            Id order;
            Check(Native.goap_agent_order(Goap, Handle, &raw, &order));
            return order;
        }
    }

    /// <summary>Returns false if the order no longer stands.</summary>
    public bool CancelOrder(Id order) => Try(
        Native.goap_agent_cancel_order(Goap, Handle, order), Status.NotFound);

    /// <summary>Fills the list with the orders that stand, oldest first.</summary>
    public void GetOrders(List<Id> orders)
    {
        orders.Clear();
        uint count = Owner.Needed(Native.goap_agent_orders(Goap, Handle, null, 0, &count), &count);
        var raw = (Id*)Reply.Array((int)count, sizeof(Id));
        Check(Native.goap_agent_orders(Goap, Handle, raw, count, &count));
        for (int i = 0; i < count; ++i) orders.Add(raw[i]);
    }

    /// <summary>
    /// Null unless it has a share of a job. That is among its orders, and `CancelOrder` returns it.
    /// </summary>
    public Share? Share
    {
        get {
            goap_share raw;
            Check(Native.goap_agent_share(Goap, Handle, &raw));
            return raw.job != Id.None ? new Share(raw) : default(Share?);
        }
    }

    /// <summary>Gives the result of a check that the action does not override.</summary>
    public void SetCheck(Id action, Check check)
    {
        ulong handle = Handle;
        Check(Native.goap_agents_set_checks(Goap, &handle, 1, action, &check.Raw));
    }

    /// <summary>
    /// Ends a step that the game performs. Returns false if it has stopped since.
    /// </summary>
    public bool Report(Id action, bool succeeded)
    {
        Report report = new Report(this, action, succeeded);
        return Try(Native.goap_agents_report(Goap, &report.Raw, 1));
    }

    /// <summary>Says that the world has changed: goals without a plan are tried again.</summary>
    public void Wake() => Check(Native.goap_agent_wake(Goap, Handle));
    /// <summary>Puts its next turn ahead of all others, whatever its level.</summary>
    public void Hurry() => Check(Native.goap_agent_hurry(Goap, Handle));
    /// <summary>A paused agent's clock stands still.</summary>
    public void Pause() => Check(Native.goap_agent_pause(Goap, Handle));
    public void Resume() => Check(Native.goap_agent_resume(Goap, Handle));
    /// <summary>Stops what is running and drops the goal. Its next turn decides afresh.</summary>
    public void Stop() => Check(Native.goap_agent_stop(Goap, Handle));

    /// <summary>Prestige: all variables, and all facts but those kept, start over.</summary>
    public void Reset(params Id[] keep)
    {
        fixed(Id* ids = keep) Check(Native.goap_agent_reset(Goap, Handle, ids, (uint)keep.Length));
    }

    /// <summary>All of its state, as JSON.</summary>
    public string Save() => Owner.Save(Handle);
    /// <summary>
    /// Returns a line for each thing in the save that no longer fits the content.
    /// </summary>
    public string[] Restore(string json) => Owner.Announce(Owner.Restore(Handle, json).Notes);

    /// <summary>As `Crowd.SaveFile`.</summary>
    public void SaveFile(string path) => Owner.SaveFile(Handle, path);
    /// <summary>As `Crowd.RestoreFile`.</summary>
    public bool RestoreFile(string path) => RestoreFile(path, out string[] _);

    public bool RestoreFile(string path, out string[] notes)
    {
        Agent agent = this;
        return Owner.RestoreFile(path, json => agent.Owner.Restore(agent.Handle, json), out notes);
    }

    /// <summary>Stops what it is running, and takes it out of its crowd.</summary>
    public void Dispose() => instance?.Destroy(Handle);

    public static bool operator ==(Agent left, Agent right) => left.Equals(right);
    public static bool operator !=(Agent left, Agent right) => !left.Equals(right);
    public bool Equals(Agent other) => Handle == other.Handle && instance == other.instance;
    public override bool Equals(object other) => other is Agent && Equals((Agent)other);
    public override int GetHashCode() => Handle.GetHashCode();

    internal bool Exists
    {
        get {
            ulong handle = Handle;
            var info = new goap_agent_info { size = (uint)sizeof(goap_agent_info) };
            return instance != null &&
                   Try(Native.goap_agents_describe(Goap, &handle, 1, &info), Status.BadHandle);
        }
    }

    bool TryGet(Id derived, ValueKind kind, void* value)
    {
        ulong handle = Handle;
        return Try(Native.goap_agents_get(Goap, &handle, 1, derived, (uint)kind, value));
    }

    Status AddTo(Id fact, Value amount)
    {
        goap_value raw = amount.Plain;
        return Native.goap_agent_add(Goap, Handle, fact, &raw);
    }

    Instance Owner => instance ?? throw new GoapException(Status.BadHandle, "There is no agent.");
    InstanceHandle Goap => Owner.Handle;
    void Check(Status status) => instance.Check(status);
    bool Try(Status status, Status refusal = Status.Refused) => instance.Try(status, refusal);
}

/// <summary>What an agent is doing. Times are seconds.</summary>
public struct AgentInfo
{
    internal goap_agent_info Raw;

    /// <summary>A goal, an order or none.</summary>
    public Id Goal => Raw.goal;
    /// <summary>That of the running step, or none, as during a wait.</summary>
    public Id Action => Raw.action;
    /// <summary>Its level of detail.</summary>
    public int Level => (int)Raw.level;
    public bool Paused => Raw.paused != 0;
    public Entity Entity => Raw.entity;
    /// <summary>Its clock.</summary>
    public double Time => Native.Seconds(Raw.time);
    /// <summary>How long the running step or wait has been at work.</summary>
    public double StepElapsed => Native.Seconds(Raw.step_elapsed);
    public double StepDuration => Native.Seconds(Raw.step_duration);
    /// <summary>From 0 to 1, for a progress bar. It is 0 without a step or a duration.</summary>
    public double StepProgress => Raw.step_duration >
                                  0? Math.Min(1, StepElapsed / StepDuration) : 0;
}
}
