namespace Goap
{
/// <summary>Why a call was refused.</summary>
public enum Status : uint
{
    Ok,
    /// <summary>The object is disposed, or of another instance.</summary>
    BadHandle,
    BadArgument,
    /// <summary>A domain, an expression or a save has errors, one to a line.</summary>
    BadContent,
    NotFound,
    /// <summary>The call is sound, but the value does not fit.</summary>
    Refused = 6,
    /// <summary>It cannot be done from this callback.</summary>
    Busy,
    /// <summary>Steps that take no time went on and on. The rest of the call was done.</summary>
    Loop,
    /// <summary>Memory ran out. The instance can only be disposed.</summary>
    Broken,
    /// <summary>A save file cannot be read or written.</summary>
    FileError,
}

public enum IdKind : uint
{
    Fact = 1,
    Variable,
    Action,
    Goal,
    Timer,
    Mood
}

/// <summary>What a value holds. A list combines `List` with the kind of its entries.</summary>
public enum ValueKind : uint
{
    None,
    Flag,
    Choice,
    Whole,
    Real,
    Text,
    Point,
    Entity,
    List = 16
}

public enum Mode : uint
{
    /// <summary>The cheapest plan found within the budget.</summary>
    Best,
    /// <summary>A plan only when it is proven cheapest.</summary>
    Optimal,
    /// <summary>A good plan, as soon as possible.</summary>
    Fast,
}

public enum PlanStatus : uint
{
    Found,
    Unreachable,
    LimitReached,
    Searching
}

/// <summary>The coordinates that count in a distance, and that travel changes.</summary>
public enum Axes : uint
{
    XYZ,
    XZ,
    XY
}

public enum MoveStatus : uint
{
    Moving,
    Arrived,
    Blocked
}

/// <summary>Why a behavior stopped, or why an event happened.</summary>
public enum Reason : uint
{
    None,
    Succeeded,
    Failed,
    Interrupted,
    Canceled,
    Offline,
    KeepWhile,
    MostUrgent,
    NewGoal,
    PlanBroken,
    StepFailed,
    Unreachable,
    LimitReached,
    CheckFailed,
    NeedsUnmet,
    BadDuration,
    TargetLost,
    Blocked,
    EffectsFailed,
    Refused,
}

public enum EventKind : uint
{
    GoalChosen,
    GoalReached,
    GoalDropped,
    NoPlan,
    PlanMade,
    StepStarted,
    StepCompleted,
    StepFailed,
    StepStopped,
    BackedOff,
    Tapped,
    Idle,
    Loop,
    Message,
    Command,
    /// <summary>A step of a `Reported` action is at its target, and the game now does it.</summary>
    Perform = 30,
}

public enum ShapeKind : uint
{
    Line,
    Circle,
    Point
}

public enum SquadOrderKind : uint
{
    None,
    Attack,
    Flank,
    Support,
    Hold,
    Retreat,
    FormUp
}
}
