using System;
using System.Runtime.InteropServices;
using AOT;

namespace Goap
{
// The ways from the library into behaviors, actions and sensors. Each answers with a failure
// when the game's code throws.
internal static unsafe class AgentCallbacks
{
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate void Plain(IntPtr user, goap_context* context);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate uint Updates(IntPtr user, goap_context* context, long* wake);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate void Checks(IntPtr user, goap_context* context, goap_check* check);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate uint Answers(IntPtr user, goap_context* context);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate uint Strikes(IntPtr user, goap_context* context, Entity target, double damage);

    public static readonly IntPtr Update = Callee.Address<Updates>(OnUpdate);
    public static readonly IntPtr Stop = Callee.Address<Plain>(OnStop);
    public static readonly IntPtr Test = Callee.Address<Updates>(OnTest);
    public static readonly IntPtr Sense = Callee.Address<Plain>(OnSense);
    public static readonly IntPtr Check = Callee.Address<Checks>(OnCheck);
    public static readonly IntPtr Outcome = Callee.Address<Answers>(OnOutcome);
    public static readonly IntPtr Strike = Callee.Address<Strikes>(OnStrike);

    [MonoPInvokeCallback(typeof(Updates))]
    static uint OnUpdate(IntPtr user, goap_context* context, long* wake)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            Progress progress = ((Behavior)callee.Target).Run(new Context(callee, context));
            *wake = progress.Wake;
            return progress.Code;
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
        return Native.GOAP_FAILURE;
    }

    [MonoPInvokeCallback(typeof(Plain))]
    static void OnStop(IntPtr user, goap_context* context)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            ((Behavior)callee.Target).Stop(new Context(callee, context), (Reason)context->reason);
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
    }

    [MonoPInvokeCallback(typeof(Updates))]
    static uint OnTest(IntPtr user, goap_context* context, long* wake)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            bool holds = ((Condition)callee.Target)(new Context(callee, context));
            return holds ? Native.GOAP_SUCCESS : Native.GOAP_FAILURE;
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
        return Native.GOAP_FAILURE;
    }

    [MonoPInvokeCallback(typeof(Plain))]
    static void OnSense(IntPtr user, goap_context* context)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            ((Sense)callee.Target)(new Context(callee, context));
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
    }

    [MonoPInvokeCallback(typeof(Checks))]
    static void OnCheck(IntPtr user, goap_context* context, goap_check* check)
    {
        Callee callee = Callee.Enter(user);
        check->available = 0;
        try
        {
            *check = ((GoapAction)callee.Target).Examine(new Context(callee, context)).Raw;
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
    }

    [MonoPInvokeCallback(typeof(Answers))]
    static uint OnOutcome(IntPtr user, goap_context* context)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return Native.When(((GoapAction)callee.Target).Conclude(new Context(callee, context)));
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
        return 0;
    }

    [MonoPInvokeCallback(typeof(Strikes))]
    static uint OnStrike(IntPtr user, goap_context* context, Entity target, double damage)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            var striker = (IStriker)callee.Target;
            return Native.When(striker.Strike(new Context(callee, context), target, damage));
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
        return 0;
    }
}
}
