using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Goap
{
/// <summary>
/// Owns all other objects, and frees those that are left when it is disposed or collected. It
/// serves one thread at a time. A game usually has one.
/// </summary>
public sealed unsafe class Instance : IDisposable
{
    internal readonly InstanceHandle Handle;
    internal readonly Dictionary<ulong, AgentType> Types = new Dictionary<ulong, AgentType>();
    // Native objects keep what they need of each other, so these last as long as the instance.
    readonly List<Callee> callees = new List<Callee>();
    readonly List<Exception> thrown = new List<Exception>();
    volatile bool hasThrown;
    int callbacks;

    public Instance()
    {
        uint version = Native.goap_version();
        uint needed = Native.GOAP_VERSION;
        if (version / 10000 != needed / 10000 || version / 100 < needed / 100)
        {
            throw new NotSupportedException($"The native library is version {Dotted(version)}, " +
                                            $"and this package needs {Dotted(needed)}.");
        }
        Handle = new InstanceHandle();
    }

    /// <summary>
    /// Runs no callback, so dispose agents first if their steps must clean up. From a callback, it
    /// takes effect when the call that the callback came from returns.
    /// </summary>
    public void Dispose() => Handle.Dispose();

    internal IntPtr User(object target)
    {
        var callee = new Callee(this, target);
        lock (callees)
        {
            callees.Add(callee);
            return Handle.Refer(callee);
        }
    }

    internal void CountCallback(int change) => Interlocked.Add(ref callbacks, change);

    internal void Keep(Exception exception)
    {
        lock (thrown) thrown.Add(exception);
        hasThrown = true;
    }

    // Every native call ends here. What callbacks threw comes out of the outermost one.
    internal void Check(Status status)
    {
        Exception failure = status == Status.Ok ? null : Failure(status);
        if (hasThrown && callbacks == 0) Rethrow(failure);
        if (failure != null) throw failure;
    }

    // For calls whose refusal is an ordinary answer.
    internal bool Try(Status status, Status refusal = Status.Refused)
    {
        Check(status == refusal ? Status.Ok : status);
        return status == Status.Ok;
    }

    // The count that a call with no room has reported.
    internal uint Needed(Status status, uint* count)
    {
        Try(status, (Status)Native.GOAP_SHORT_BUFFER);
        return *count;
    }

    internal void Destroy(ulong handle)
    {
        if (!Handle.IsClosed) Try(Native.goap_destroy(Handle, handle), Status.BadHandle);
    }

    internal string Save(ulong handle)
    {
        byte* json;
        Check(Native.goap_save(Handle, handle, &json));
        return Read(json);
    }

    internal string[] Restore(ulong handle, string json)
    {
        using (Loan loan = Loan.Take())
        {
            byte* notes;
            Check(Native.goap_restore(Handle, handle, loan.Text(json), &notes));
            return ReadLines(notes);
        }
    }

    // The text is the instance's, which must not be collected before it is read. A callback may
    // have disposed it.
    internal string Read(byte* text)
    {
        if (Handle.IsClosed) throw new ObjectDisposedException(nameof(Instance));
        string copy = Native.Text(text);
        GC.KeepAlive(this);
        return copy;
    }

    internal string[] ReadLines(byte* text) => Read(text).Split(
        new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);

    static string Dotted(
        uint version) => $"{version / 10000}.{version / 100 % 100}.{version % 100}";

    // The message starts with the C function's name, for which C# has the stack trace.
    Exception Failure(Status status)
    {
        if (Handle.IsClosed) return new ObjectDisposedException(nameof(Instance));
        string message = Read(Native.goap_message(Handle));
        int end = message.StartsWith("goap_", StringComparison.Ordinal) ? message.IndexOf(' ') : -1;
        return new GoapException(status, message.Substring(end + 1));
    }

    void Rethrow(Exception failure)
    {
        if (failure != null) thrown.Add(failure);
        Exception[] all = thrown.ToArray();
        thrown.Clear();
        hasThrown = false;
        if (all.Length > 1) throw new AggregateException(all);
        ExceptionDispatchInfo.Capture(all[0]).Throw();
    }
}

/// <summary>
/// An object of an instance. They can be disposed in any order, and using one afterwards throws.
/// </summary>
public abstract class InstanceObject : IDisposable
{
    internal InstanceObject(Instance instance)
    {
        Instance = Native.Required(instance, nameof(instance));
    }

    public Instance Instance { get; }
    internal ulong Handle;
    internal InstanceHandle Goap => Instance.Handle;

    public void Dispose() => Destroy();

    internal virtual void Destroy() => Instance.Destroy(Handle);

    internal void Check(Status status) => Instance.Check(status);
}

/// <summary>The library has refused a call. The message names the place and the cause.</summary>
public sealed class GoapException : Exception
{
    internal GoapException(Status status, string message) : base(message) => Status = status;

    public Status Status { get; }
}
}
