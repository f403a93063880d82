using System;

namespace Goap
{
/// <summary>Sets facts and variables from the world.</summary>
public delegate void Sense(Context context);

/// <summary>Answers a tree's question, and changes nothing.</summary>
public delegate bool Condition(Context context);

/// <summary>
/// What a callback sees of its agent. It cannot outlive the call. Times are seconds.
/// </summary>
public readonly unsafe ref struct Context
{
    readonly Callee callee;
    internal readonly goap_context* Raw;

    internal Context(Callee callee, goap_context* raw)
    {
        this.callee = callee;
        Raw = raw;
    }

    public Agent Agent => new Agent(callee.Instance, Raw->agent);
    public Entity Entity => Raw->entity;
    /// <summary>The agent's clock.</summary>
    public double Time => Native.Seconds(Raw->time);
    /// <summary>Since the behavior's last update; 0 in its first.</summary>
    public double Elapsed => Native.Seconds(Raw->elapsed);
    /// <summary>What the step's action declares, less what was spent of it offline.</summary>
    public double StepDuration => Native.Seconds(Raw->step_duration);
    public bool Offline => Raw->offline != 0;
    /// <summary>
    /// What the step's check chose: an entity, a point or none. A check has one only when it is
    /// asked again during a step, and then keeps the step to its target by giving the same.
    /// </summary>
    public Value Target => Value.Copy(Raw->target);
    /// <summary>The channel on which a message is arriving, or none.</summary>
    public Id Arriving => Raw->arriving;

    /// <summary>A fact or a variable. It also reads a derived value.</summary>
    public Value this[Id id]
    {
        get => Agent[id];
        set => Agent.Set(id, value);
    }

    public Value this[Field field]
    {
        get => Value.Copy(Raw->state[Running.Place(field)]);
        set => Raw->state[Running.Place(field)] = value.Plain;
    }

    public Value this[Parameter parameter] => Value.Copy(Raw->arguments[Running.Place(parameter)]);

    // As an agent's.
    public bool? Get(Derived<bool> derived) => Agent.Get(derived);
    public long? Get(Derived<long> derived) => Agent.Get(derived);
    public double? Get(Derived<double> derived) => Agent.Get(derived);
    public BigNumber? Get(Derived<BigNumber> derived) => Agent.Get(derived);
    public string Get(Derived<string> derived) => Agent.Get(derived);

    /// <summary>
    /// For a check: whether the mover has lately failed to reach this entity or point, so that the
    /// check should choose another.
    /// </summary>
    public bool Avoids(Value target)
    {
        goap_value raw = target.Plain;
        uint avoids;
        Check(Native.goap_agent_avoids(Goap, Raw->agent, &raw, &avoids));
        return avoids != 0;
    }

    /// <summary>From the agent's own stream, which is saved. Both ends are included.</summary>
    public long Random(long low, long high)
    {
        long number;
        Check(Native.goap_agent_random(Goap, Raw->agent, low, high, &number));
        return number;
    }

    /// <summary>Travels toward an entity or a point, for the time since the last update.</summary>
    public MoveStatus MoveToward(Value target, float range)
    {
        goap_value raw = target.Plain;
        uint status;
        Check(Native.goap_agent_move_toward(Goap, Raw->agent, &raw, range, &status));
        return (MoveStatus)status;
    }

    /// <summary>Tells the mover that the journey is given up.</summary>
    public void Halt() => Check(Native.goap_agent_halt(Goap, Raw->agent));

    /// <summary>Sends a message that goes only to the game, as an event.</summary>
    public void Command(Id channel, Value payload)
    {
        using (Loan loan = Loan.Take())
        {
            goap_value raw = payload.Lend(loan);
            Check(Native.goap_agent_command(Goap, Raw->agent, channel, &raw));
        }
    }

    public void Draw(Shape shape)
    {
        using (Loan loan = Loan.Take())
        {
            goap_shape raw = shape.Lend(loan);
            Check(Native.goap_agent_draw(Goap, Raw->agent, &raw));
        }
    }

    InstanceHandle Goap => callee.Instance.Handle;
    void Check(Status status) => callee.Instance.Check(status);

    Behavior Running =>
        Raw->state != null && callee.Target is Behavior behavior
            ? behavior
            : throw new InvalidOperationException(
                  "Fields and parameters exist only in OnStart, OnUpdate and OnStop.");
}
}
