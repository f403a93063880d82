using System;
using System.Collections.Generic;

namespace Goap
{
/// <summary>
/// Anything that runs over time: one start, updates, and exactly one stop. All agents share the
/// object, so what a run has to remember goes into fields made by `Remember`.
/// </summary>
public abstract unsafe class Behavior
{
    // Before the first update it is negative. Because it is saved, a restored run goes on
    // without another start.
    Field Started => new Field(this, 0);

    readonly List<Declared> fields =
        new List<Declared> { new Declared { name = "started_at", value = -1 } };
    readonly List<Declared> parameters = new List<Declared>();
    bool registered;

    /// <param name="name">By which trees, machines, domain files and saves know it.</param>
    protected Behavior(string name) => Name = Native.Required(name, nameof(name));

    public string Name { get; }

    /// <summary>
    /// Declares a flag, a number, a point or an entity that each run has for itself, and that is
    /// saved with the agent. Call it in the constructor, and use it as `context[field]`.
    /// </summary>
    protected Field Remember(string name, Value start)
    {
        RefuseIfRegistered(name);
        fields.Add(new Declared { name = name, value = start });
        return new Field(this, fields.Count - 1);
    }

    /// <summary>
    /// Declares what a tree can pass to it. The default also gives the type; with `isTarget`, it
    /// takes a point or an entity alike. Call it in the constructor.
    /// </summary>
    protected Parameter Accept(
        string name, Value defaultValue, bool required = false, bool isTarget = false)
    {
        RefuseIfRegistered(name);
        uint flags =
            Native.When(required, Native.GOAP_REQUIRED) | Native.When(isTarget, Native.GOAP_TARGET);
        parameters.Add(new Declared { name = name, value = defaultValue, flags = flags });
        return new Parameter(this, parameters.Count - 1);
    }

    protected virtual void OnStart(Context context) { }

    /// <summary>By default it succeeds when the step's duration has passed.</summary>
    protected virtual Progress OnUpdate(Context context)
    {
        long end = (long)context[Started] + context.Raw->step_duration;
        return context.Raw->time >= end ? Progress.Success : Progress.Until(end);
    }

    protected virtual void OnStop(Context context, Reason reason) { }

    // Whether it has code of its own to run.
    internal bool Performs =>
        Overrides((Sense)OnStart) || Overrides((Updater)OnUpdate) || Overrides((Stopper)OnStop);

    // Starting here, and not in a callback of its own, lets an exception fail the run.
    internal Progress Run(Context context)
    {
        if ((long)context[Started] < 0)
        {
            context[Started] = context.Raw->time;
            OnStart(context);
        }
        return OnUpdate(context);
    }

    internal void Stop(Context context, Reason reason) => OnStop(context, reason);

    internal int Place(Field field) => Place(field.Owner, field.Index);
    internal int Place(Parameter parameter) => Place(parameter.Owner, parameter.Index);

    internal goap_behavior_options Describe(Instance instance, string name, Loan loan)
    {
        registered = true;
        var state = (goap_named*)loan.Array(fields.Count, sizeof(goap_named));
        for (int i = 0; i < fields.Count; ++i)
        {
            state[i].name = loan.Text(fields[i].name);
            state[i].value = fields[i].value.Lend(loan);
        }
        var taken = (goap_parameter*)loan.Array(parameters.Count, sizeof(goap_parameter));
        for (int i = 0; i < parameters.Count; ++i)
        {
            taken[i] = new goap_parameter {
                size = (uint)sizeof(goap_parameter),
                flags = parameters[i].flags,
                default_value = parameters[i].value.Lend(loan),
                name = loan.Text(parameters[i].name),
            };
        }
        return new goap_behavior_options {
            size = (uint)sizeof(goap_behavior_options),
            parameter_count = (uint)parameters.Count,
            state_count = (uint)fields.Count,
            parameters = taken,
            state = state,
            name = loan.Text(name),
            user = instance.User(this),
            update = AgentCallbacks.Update,
            stop = AgentCallbacks.Stop,
        };
    }

    // The library is spared the callbacks that a subclass leaves as they are.
    internal static bool Overrides(
        Delegate method) => method.Method.DeclaringType
                            != method.Method.GetBaseDefinition().DeclaringType;

    int Place(Behavior owner,
        int index) => owner == this ? index
                                    : throw new ArgumentException(
                                          $"That field or parameter is not one of \"{Name}\".");

    void RefuseIfRegistered(string name)
    {
        if (!registered) return;
        throw new InvalidOperationException(
            $"\"{Name}\" is already in use. Declare \"{name}\" in its constructor.");
    }

    struct Declared
    {
        public string name;
        public Value value;
        public uint flags;
    }

    delegate Progress Updater(Context context);
    delegate void Stopper(Context context, Reason reason);
}

/// <summary>Something that each run of a behavior remembers.</summary>
public struct Field
{
    internal readonly Behavior Owner;
    internal readonly int Index;

    internal Field(Behavior owner, int index)
    {
        Owner = owner;
        Index = index;
    }
}

/// <summary>Something that a tree passes to a behavior.</summary>
public struct Parameter
{
    internal readonly Behavior Owner;
    internal readonly int Index;

    internal Parameter(Behavior owner, int index)
    {
        Owner = owner;
        Index = index;
    }
}

/// <summary>
/// What an update returns. A running behavior says when it next needs one, and must put up with
/// getting one sooner.
/// </summary>
public struct Progress
{
    internal readonly uint Code;
    internal readonly long Wake;

    Progress(uint code, long wake = Native.GOAP_NEVER)
    {
        Code = code;
        Wake = wake;
    }

    public static Progress Success => new Progress(Native.GOAP_SUCCESS);
    public static Progress Failure => new Progress(Native.GOAP_FAILURE);
    /// <summary>Until the end of the next frame.</summary>
    public static Progress Running => new Progress(Native.GOAP_RUNNING);
    /// <summary>Until exactly that time on the agent's clock, however the frames fall.</summary>
    public static Progress RunningUntil(double time) => Until(Native.Time(time));
    /// <summary>Until a value changes, a message arrives, it is woken, or that time.</summary>
    public static Progress Watching(double time = double.PositiveInfinity) => new Progress(
        Native.GOAP_WATCHING, Native.Time(time));

    internal static Progress Until(long wake) => new Progress(Native.GOAP_RUNNING_UNTIL, wake);
}
}
