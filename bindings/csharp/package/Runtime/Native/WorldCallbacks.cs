using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using AOT;

namespace Goap
{
// The ways from the library into the game's world. Each answers that there is no such entity or
// way when the game's code throws.
internal static unsafe class WorldCallbacks
{
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate uint Reads(IntPtr user, Entity entity, Vec3* vector);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate void Writes(IntPtr user, Entity entity, Vec3* vector);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate void Plays(IntPtr user, Entity entity, byte* activity);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate uint Queries(IntPtr user, Area* area, Neighbor** neighbors);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate uint Steps(IntPtr user, goap_move* move, Vec3* position);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate void Halts(IntPtr user, Entity entity);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate uint Looks(IntPtr user, Vec3* from, Vec3* to);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate double Measures(IntPtr user, Vec3* from, Vec3* to, float range);
    [UnmanagedFunctionPointer(Native.Cdecl)]
    delegate float Ranks(IntPtr user, Entity entity);

    static readonly IntPtr Position = Callee.Address<Reads>(OnPosition);
    static readonly IntPtr SetPosition = Callee.Address<Writes>(OnSetPosition);
    static readonly IntPtr Facing = Callee.Address<Reads>(OnFacing);
    static readonly IntPtr SetFacing = Callee.Address<Writes>(OnSetFacing);
    static readonly IntPtr SpawnPoint = Callee.Address<Reads>(OnSpawnPoint);
    static readonly IntPtr Play = Callee.Address<Plays>(OnPlay);
    static readonly IntPtr Query = Callee.Address<Queries>(OnQuery);
    static readonly IntPtr Step = Callee.Address<Steps>(OnStep);
    static readonly IntPtr Halt = Callee.Address<Halts>(OnHalt);
    static readonly IntPtr Reachable = Callee.Address<Reads>(OnReachable);
    static readonly IntPtr Sees = Callee.Address<Looks>(OnSees);
    static readonly IntPtr PathLength = Callee.Address<Measures>(OnPathLength);
    public static readonly IntPtr Distance = Callee.Address<Ranks>(OnDistance);

    [ThreadStatic]
    static List<Neighbor> found;

    public static void Connect(WorldOptions host, goap_world_options* options)
    {
        if (host.Entities != null)
        {
            options->position = Position;
            options->set_position = SetPosition;
            options->facing = Facing;
            options->set_facing = SetFacing;
            options->spawn_point = SpawnPoint;
            options->play = Play;
            // Without it, the library refuses what would never find anything.
            var query = new Action<Area, List<Neighbor>>(host.Entities.Query);
            if (Behavior.Overrides(query)) options->query = Query;
        }
        if (host.Mover != null)
        {
            options->move = Step;
            options->halt = Halt;
            options->reachable = Reachable;
        }
        if (host.Terrain != null)
        {
            options->sees = Sees;
            options->path_length = PathLength;
        }
    }

    static WorldOptions Of(Callee callee) => (WorldOptions)callee.Target;

    [MonoPInvokeCallback(typeof(Reads))]
    static uint OnPosition(IntPtr user, Entity entity, Vec3* vector)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return Native.When(Of(callee).Entities.TryGetPosition(entity, out * vector));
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

    [MonoPInvokeCallback(typeof(Writes))]
    static void OnSetPosition(IntPtr user, Entity entity, Vec3* vector)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            Of(callee).Entities.SetPosition(entity, *vector);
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

    [MonoPInvokeCallback(typeof(Reads))]
    static uint OnFacing(IntPtr user, Entity entity, Vec3* vector)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return Native.When(Of(callee).Entities.TryGetFacing(entity, out * vector));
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

    [MonoPInvokeCallback(typeof(Writes))]
    static void OnSetFacing(IntPtr user, Entity entity, Vec3* vector)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            Of(callee).Entities.SetFacing(entity, *vector);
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

    [MonoPInvokeCallback(typeof(Reads))]
    static uint OnSpawnPoint(IntPtr user, Entity entity, Vec3* vector)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return Native.When(Of(callee).Entities.TryGetSpawnPoint(entity, out * vector));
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

    [MonoPInvokeCallback(typeof(Plays))]
    static void OnPlay(IntPtr user, Entity entity, byte* activity)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            Of(callee).Entities.Play(entity, Native.Text(activity));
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

    [MonoPInvokeCallback(typeof(Queries))]
    static uint OnQuery(IntPtr user, Area* area, Neighbor** neighbors)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            List<Neighbor> list = found ?? (found = new List<Neighbor>());
            list.Clear();
            Of(callee).Entities.Query(*area, list);
            *neighbors = (Neighbor*)Reply.Array(list.Count, sizeof(Neighbor));
            for (int i = 0; i < list.Count; ++i) (*neighbors)[i] = list[i];
            return (uint)list.Count;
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

    [MonoPInvokeCallback(typeof(Steps))]
    static uint OnStep(IntPtr user, goap_move* move, Vec3* position)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return (uint)Of(callee).Mover.Step(new Move(*move), ref * position);
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
        return (uint)MoveStatus.Blocked;
    }

    [MonoPInvokeCallback(typeof(Halts))]
    static void OnHalt(IntPtr user, Entity entity)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            Of(callee).Mover.Halt(entity);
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

    [MonoPInvokeCallback(typeof(Reads))]
    static uint OnReachable(IntPtr user, Entity entity, Vec3* vector)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return Native.When(Of(callee).Mover.IsReachable(entity, ref * vector));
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

    [MonoPInvokeCallback(typeof(Looks))]
    static uint OnSees(IntPtr user, Vec3* from, Vec3* to)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return Native.When(Of(callee).Terrain.Sees(*from, *to));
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

    [MonoPInvokeCallback(typeof(Measures))]
    static double OnPathLength(IntPtr user, Vec3* from, Vec3* to, float range)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return Of(callee).Terrain.PathLength(*from, *to, range);
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
        return double.PositiveInfinity;
    }

    [MonoPInvokeCallback(typeof(Ranks))]
    static float OnDistance(IntPtr user, Entity entity)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            return ((Func<Entity, float>)callee.Target)(entity);
        }
        catch (Exception exception)
        {
            callee.Keep(exception);
        }
        finally
        {
            callee.Leave();
        }
        return float.NaN;
    }
}
}
