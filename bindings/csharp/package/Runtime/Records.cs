// The plain records that a crowd gives and takes. Times are seconds.

namespace Goap
{
/// <summary>Something that an agent did. What does not apply to the kind is none or 0.</summary>
public struct AgentEvent
{
    readonly Instance instance;
    readonly goap_event raw;
    // A copy of a payload of text or a list, which the library keeps only for a while.
    readonly object held;

    internal unsafe AgentEvent(Instance instance, goap_event* raw)
    {
        this.instance = instance;
        this.raw = *raw;
        held = Goap.Value.CopyHeld(&raw->payload);
    }

    public EventKind Kind => (EventKind)raw.kind;
    public Reason Reason => (Reason)raw.reason;
    /// <summary>It may be gone by now.</summary>
    public Agent Agent => new Agent(instance, raw.agent);
    public Entity Entity => raw.entity;
    public Id Goal => raw.goal;
    public Id Action => raw.action;
    public Id Channel => raw.channel;
    public double Time => Native.Seconds(raw.time);
    /// <summary>The repeats of a step or a tap.</summary>
    public long Times => raw.times;
    /// <summary>A goal's priority, a plan's cost, a back-off's wait or a step's duration.</summary>
    public double Value => raw.value;
    /// <summary>That of a message or a command, or the target of a step to perform.</summary>
    public Value Payload => new Value(raw.payload, held);

    /// <summary>A line for a log, such as "attack failed: its target is gone".</summary>
    public unsafe string ToString(Domain domain)
    {
        Native.Required(domain, nameof(domain));
        using (Loan loan = Loan.Take())
        {
            goap_event lent = raw;
            lent.payload = Payload.Lend(loan);
            byte* text;
            domain.Check(Native.goap_domain_event_text(domain.Goap, domain.Handle, &lent, &text));
            return domain.Instance.Read(text);
        }
    }
}

/// <summary>The end of a step that the game has performed.</summary>
public struct Report
{
    internal goap_report Raw;

    public Report(Agent agent, Id action, bool succeeded)
    {
        Raw = new goap_report {
            agent = agent.Handle,
            action = action,
            succeeded = Native.When(succeeded),
        };
    }
}

/// <summary>What one frame did.</summary>
public struct FrameReport
{
    internal goap_frame_report Raw;

    /// <summary>The crowd's clock.</summary>
    public double Time => Native.Seconds(Raw.time);
    public long Turns => Raw.turns;
    /// <summary>Those charged to the budget.</summary>
    public long Expansions => Raw.expansions;
    /// <summary>The agents that are due, but get their turn and their time later.</summary>
    public long Waiting => Raw.waiting;
}

/// <summary>A range, a path or a target that a behavior has drawn.</summary>
public unsafe struct Shape
{
    public ShapeKind Kind;
    /// <summary>As 0xRRGGBB.</summary>
    public uint Color;
    public Vec3 At;
    /// <summary>The end of a line.</summary>
    public Vec3 To;
    public float Radius;
    /// <summary>The plane of a circle. With `XYZ` it is a sphere.</summary>
    public Axes Axes;
    /// <summary>Of a point.</summary>
    public string Label;

    internal static Shape Copy(goap_shape* raw) => new Shape {
        Kind = (ShapeKind)raw->kind,
        Color = raw->color,
        At = raw->at,
        To = raw->to,
        Radius = raw->radius,
        Axes = (Axes)raw->axes,
        Label = Native.Text(raw->label),
    };

    internal goap_shape Lend(Loan loan) => new goap_shape {
        kind = (uint)Kind,
        color = Color,
        at = At,
        to = To,
        radius = Radius,
        axes = (uint)Axes,
        label = loan.Text(Label),
    };
}
}
