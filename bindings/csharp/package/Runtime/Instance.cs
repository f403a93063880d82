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
        if (version / 100 != needed / 100)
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

    /// <summary>
    /// Gets each refusal and loss that only a result tells of, since C# lets a result be ignored.
    /// By default it logs to Unity's console, or else to standard error.
    /// </summary>
    public Action<string> Warn { get; set; } = Log;

    /// <summary>
    /// Replaces a file of the game's own in one step, as `Crowd.SaveFile` does. A crash, a power
    /// cut or a full disk leaves the old text or the new one, whole.
    /// </summary>
    public void WriteFile(string path, string text)
    {
        using (Loan loan = Loan.Take())
        {
            Check(Native.goap_write_file(Handle, loan.Text(path), loan.Text(text)));
        }
    }

    /// <summary>Null only if there is no such file.</summary>
    public string ReadFile(string path)
    {
        using (Loan loan = Loan.Take())
        {
            byte* text;
            Status status = Native.goap_read_file(Handle, loan.Text(path), &text);
            return Try(status, Status.NotFound) ? Read(text) : null;
        }
    }

    /// <summary>
    /// Copies the file to "PATH.1.kept", or to the next number that is free, and returns that name.
    /// It never replaces a file, and makes no second copy of the same bytes.
    /// </summary>
    public string KeepFile(string path)
    {
        using (Loan loan = Loan.Take())
        {
            byte* copy;
            Check(Native.goap_keep_file(Handle, loan.Text(path), &copy));
            return Read(copy);
        }
    }

    internal bool InCallback => callbacks > 0;

    // Hears of each handle that has been destroyed.
    internal Action<ulong> Destroyed { get; set; }

    // Whether the game's code has been called by that agent, and may change it.
    internal bool IsTurnOf(Agent agent) => callbacks == 1 && Callee.Acting == agent.Handle;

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

    // The same, but a refusal is also a warning.
    internal bool TryAloud(Status status, Status refusal = Status.Refused)
    {
        string cause = status == refusal ? Failure(status).Message : null;
        if (Try(status, refusal)) return true;
        Warn?.Invoke(cause);
        return false;
    }

    // Warns of each, and returns them.
    internal string[] Announce(string[] notes)
    {
        foreach (string note in notes) Warn?.Invoke(note);
        return notes;
    }

    // The count that a call with no room has reported.
    internal uint Needed(Status status, uint* count)
    {
        Try(status, Status.ShortBuffer);
        return *count;
    }

    internal void Destroy(ulong handle)
    {
        if (Handle.IsClosed) return;
        Status status = Native.goap_destroy(Handle, handle);
        if (status == Status.Ok) Destroyed?.Invoke(handle);
        Try(status, Status.BadHandle);
    }

    internal string Save(ulong handle)
    {
        byte* json;
        Check(Native.goap_save(Handle, handle, &json));
        return Read(json);
    }

    internal void SaveFile(ulong handle, string path)
    {
        using (Loan loan = Loan.Take())
            Check(Native.goap_save_file(Handle, handle, loan.Text(path)));
    }

    internal RestoreResult Restore(ulong handle, string json)
    {
        using (Loan loan = Loan.Take())
        {
            byte* notes;
            Check(Native.goap_restore(Handle, handle, loan.Text(json), &notes));
            var result = new RestoreResult();
            foreach (string note in ReadLines(notes)) result.AddLoss(note);
            return result;
        }
    }

    // Unlike `goap_restore_file`, it also keeps a copy for what `restore` loses on this side.
    internal bool RestoreFile(string path, Func<string, RestoreResult> restore, out string[] notes)
    {
        notes = Array.Empty<string>();
        string json = ReadFile(path);
        if (json == null) return false;
        RestoreResult result = restore(json);
        if (result.HasLoss) result.Add("the save as it was is kept in " + KeepFile(path));
        notes = Announce(result.Notes);
        return true;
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

    static void Log(string warning)
    {
#if UNITY_5_3_OR_NEWER
        UnityEngine.Debug.LogWarning("goap: " + warning);
#else
        Console.Error.WriteLine("goap: " + warning);
#endif
    }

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
    internal bool IsDisposed { get; private set; }

    public void Dispose()
    {
        if (IsDisposed) return;
        IsDisposed = true;
        Destroy();
    }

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
