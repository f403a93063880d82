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
    readonly Instance instance;
    internal readonly ulong Handle;

    internal Agent(Instance instance, ulong handle)
    {
        this.instance = instance;
        Handle = handle;
    }

    /// <summary>
    /// A fact, a variable, a mood's level, or how many steps of an action have succeeded.
    /// </summary>
    public Value this[Id id]
    {
        get
        {
            goap_value value;
            Check(Native.goap_agent_get(Goap, Handle, id, &value));
            return Value.Copy(value);
        }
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

    /// <summary>Returns false and changes nothing if the sum does not fit the fact.</summary>
    public bool Add(Id fact, Value amount)
    {
        goap_value raw = amount.Plain;
        return Try(Native.goap_agent_add(Goap, Handle, fact, &raw));
    }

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
            AgentInfo info;
            Check(Native.goap_agents_describe(Goap, &handle, 1, (goap_agent_info*)&info));
            return info;
        }
    }

    /// <summary>Fills the list with what is left of its plan, the running step included.</summary>
    public void GetPlan(List<Step> steps)
    {
        steps.Clear();
        uint count = Owner.Needed(Native.goap_agent_steps(Goap, Handle, null, 0, &count), &count);
        var raw = (Step*)Reply.Array((int)count, sizeof(Step));
        Check(Native.goap_agent_steps(Goap, Handle, raw, count, &count));
        for (int i = 0; i < count; ++i) steps.Add(raw[i]);
    }

    /// <summary>Applies an action at once. Returns false if its needs do not hold.</summary>
    public bool Tap(Id action) => Try(Native.goap_agent_tap(Goap, Handle, action));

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
    public string[] Restore(string json) => Owner.Restore(Handle, json);

    /// <summary>Stops what it is running, and takes it out of its crowd.</summary>
    public void Dispose() => instance?.Destroy(Handle);

    public static bool operator ==(Agent left, Agent right) => left.Equals(right);
    public static bool operator !=(Agent left, Agent right) => !left.Equals(right);
    public bool Equals(Agent other) => Handle == other.Handle && instance == other.instance;
    public override bool Equals(object other) => other is Agent && Equals((Agent)other);
    public override int GetHashCode() => Handle.GetHashCode();

    Instance Owner => instance ?? throw new GoapException(Status.BadHandle, "There is no agent.");
    InstanceHandle Goap => Owner.Handle;
    void Check(Status status) => instance.Check(status);
    bool Try(Status status, Status refusal = Status.Refused) => instance.Try(status, refusal);
}

#pragma warning disable 649 // The native side writes it.
/// <summary>What an agent is doing. Times are seconds.</summary>
public struct AgentInfo
{
    readonly goap_agent_info raw;

    /// <summary>A goal, an order or none.</summary>
    public Id Goal => raw.goal;
    /// <summary>That of the running step, or none.</summary>
    public Id Action => raw.action;
    /// <summary>Its level of detail.</summary>
    public int Level => (int)raw.level;
    public bool Paused => raw.paused != 0;
    public Entity Entity => raw.entity;
    /// <summary>Its clock.</summary>
    public double Time => Native.Seconds(raw.time);
    public double StepElapsed => Native.Seconds(raw.step_elapsed);
    public double StepDuration => Native.Seconds(raw.step_duration);
}
#pragma warning restore 649
}
