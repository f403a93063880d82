using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Goap
{
// Closes the native instance exactly once, and never while a call into it is under way.
internal sealed unsafe class InstanceHandle : SafeHandle
{
    // The structs of closed instances. Opened again as they are, they give out other handles, so an
    // object that has outlived its instance is never taken for one of the next.
    static readonly Stack<IntPtr> closed = new Stack<IntPtr>();
    readonly List<GCHandle> users = new List<GCHandle>();

    public InstanceHandle() : base(IntPtr.Zero, true)
    {
        SetHandle(TakeStruct());
        Status status = Native.goap_open(handle);
        if (status != Status.Ok) throw new GoapException(status, "An instance cannot be opened.");
#if UNITY_EDITOR
        CloseAtUnload(this);
#endif
    }

#if UNITY_EDITOR
    // The editor unloads all scripts but keeps the native library, with the threads of its crowds
    // and the addresses of the callbacks. So no instance may outlast the scripts.
    static void CloseAtUnload(InstanceHandle opened)
    {
        var weak = new WeakReference(opened);
        AppDomain.CurrentDomain.DomainUnload += opened.closer = (sender, arguments) =>
            ((InstanceHandle)weak.Target)?.Dispose();
    }

    EventHandler closer;
#endif

    public override bool IsInvalid => handle == IntPtr.Zero;

    // The reference is weak, or an instance that has callbacks could never be collected.
    public IntPtr Refer(object target)
    {
        GCHandle user = GCHandle.Alloc(target, GCHandleType.Weak);
        users.Add(user);
        return GCHandle.ToIntPtr(user);
    }

    protected override bool ReleaseHandle()
    {
#if UNITY_EDITOR
        AppDomain.CurrentDomain.DomainUnload -= closer;
#endif
        bool released = Native.goap_close(handle) == Status.Ok;
        foreach (GCHandle user in users) user.Free();
        if (released) lock (closed) closed.Push(handle);
        return released;
    }

    static IntPtr TakeStruct()
    {
        lock (closed)
        {
            if (closed.Count > 0) return closed.Pop();
        }
        IntPtr fresh = Marshal.AllocHGlobal(sizeof(goap_instance));
        *(goap_instance*)fresh = default;
        return fresh;
    }
}
}
