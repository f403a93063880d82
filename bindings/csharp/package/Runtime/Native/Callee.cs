using System;
using System.Runtime.InteropServices;

#if !UNITY_5_3_OR_NEWER
namespace AOT
{
// Ahead-of-time compilers know this by its name.
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type) { }
}
}
#endif

namespace Goap
{
// What a callback's `user` stands for. A static callback enters it, runs the game's code in a
// `try`, and leaves it, so that no exception passes through native frames.
internal sealed class Callee
{
    // The agent whose turn this thread is in, or 0. A check or a condition is no turn.
    [ThreadStatic]
    public static ulong Acting;

    public readonly Instance Instance;
    public readonly object Target;

    public Callee(Instance instance, object target)
    {
        Instance = instance;
        Target = target;
    }

    public static Callee Enter(IntPtr user)
    {
        var callee = (Callee)GCHandle.FromIntPtr(user).Target;
        callee.Instance.CountCallback(1);
        return callee;
    }

    public static Callee EnterTurn(IntPtr user, ulong agent)
    {
        Acting = agent;
        return Enter(user);
    }

    public void LeaveTurn()
    {
        Acting = 0;
        Leave();
    }

    public void Keep(Exception exception) => Instance.Keep(exception);
    public void Leave() => Instance.CountCallback(-1);

    // The native side keeps only the address, so the delegate must never be collected.
    public static IntPtr Address<T>(T callback)
    {
        GCHandle.Alloc(callback);
        return Marshal.GetFunctionPointerForDelegate(callback);
    }
}

// Memory that a callback hands to the library, which reads it at once.
internal sealed unsafe class Reply
{
    [ThreadStatic]
    static Reply ofThread;
    IntPtr memory;
    int capacity;

    ~Reply() => Marshal.FreeHGlobal(memory);

    public static void* Array(int count, int size)
    {
        Reply reply = ofThread ?? (ofThread = new Reply());
        int bytes = checked(count * size);
        if (bytes > reply.capacity)
        {
            int capacity = Math.Max(bytes, 2 * reply.capacity);
            IntPtr larger = Marshal.AllocHGlobal(capacity);
            Marshal.FreeHGlobal(reply.memory);
            reply.memory = larger;
            reply.capacity = capacity;
        }
        return (void*)reply.memory;
    }
}
}
