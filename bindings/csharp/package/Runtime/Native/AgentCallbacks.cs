using System;
using AOT;

namespace Goap
{
// The ways from the library into behaviors, actions and sensors. Each answers with a failure
// when the game's code throws.
internal static unsafe class AgentCallbacks
{
    public static readonly IntPtr Update = Callee.Address<goap_behavior_options_update>(OnUpdate);
    public static readonly IntPtr Stop = Callee.Address<goap_behavior_options_stop>(OnStop);
    public static readonly IntPtr Test = Callee.Address<goap_behavior_options_update>(OnTest);
    public static readonly IntPtr Sense = Callee.Address<goap_sensor_sense>(OnSense);
    public static readonly IntPtr Check = Callee.Address<goap_binding_check>(OnCheck);
    public static readonly IntPtr Outcome = Callee.Address<goap_binding_outcome>(OnOutcome);
    public static readonly IntPtr Strike = Callee.Address<goap_strike>(OnStrike);

    [MonoPInvokeCallback(typeof(goap_behavior_options_update))]
    static uint OnUpdate(IntPtr user, goap_context* context, long* wake)
    {
        Callee callee = Callee.EnterTurn(user, context->agent);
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
            callee.LeaveTurn();
        }
        return Native.GOAP_FAILURE;
    }

    [MonoPInvokeCallback(typeof(goap_behavior_options_stop))]
    static void OnStop(IntPtr user, goap_context* context)
    {
        Callee callee = Callee.EnterTurn(user, context->agent);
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
            callee.LeaveTurn();
        }
    }

    [MonoPInvokeCallback(typeof(goap_behavior_options_update))]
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

    [MonoPInvokeCallback(typeof(goap_sensor_sense))]
    static void OnSense(IntPtr user, goap_context* context)
    {
        Callee callee = Callee.EnterTurn(user, context->agent);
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
            callee.LeaveTurn();
        }
    }

    [MonoPInvokeCallback(typeof(goap_binding_check))]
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

    [MonoPInvokeCallback(typeof(goap_binding_outcome))]
    static uint OnOutcome(IntPtr user, goap_context* context)
    {
        Callee callee = Callee.EnterTurn(user, context->agent);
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
            callee.LeaveTurn();
        }
        return 0;
    }

    [MonoPInvokeCallback(typeof(goap_strike))]
    static uint OnStrike(IntPtr user, goap_context* context, Entity target, double damage)
    {
        Callee callee = Callee.EnterTurn(user, context->agent);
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
            callee.LeaveTurn();
        }
        return 0;
    }
}
}
