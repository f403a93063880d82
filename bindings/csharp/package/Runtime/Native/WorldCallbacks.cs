using System;
using System.Collections.Generic;
using AOT;

namespace Goap
{
// The ways from the library into the game's world. Each answers that there is no such entity or
// way when the game's code throws.
internal static unsafe class WorldCallbacks
{
    static readonly IntPtr Position = Callee.Address<goap_world_options_position>(OnPosition);
    static readonly IntPtr SetPosition =
        Callee.Address<goap_world_options_set_position>(OnSetPosition);
    static readonly IntPtr Facing = Callee.Address<goap_world_options_facing>(OnFacing);
    static readonly IntPtr SetFacing = Callee.Address<goap_world_options_set_facing>(OnSetFacing);
    static readonly IntPtr SpawnPoint =
        Callee.Address<goap_world_options_spawn_point>(OnSpawnPoint);
    static readonly IntPtr Play = Callee.Address<goap_world_options_play>(OnPlay);
    static readonly IntPtr Query = Callee.Address<goap_world_options_query>(OnQuery);
    static readonly IntPtr Step = Callee.Address<goap_world_options_move>(OnStep);
    static readonly IntPtr Halt = Callee.Address<goap_world_options_halt>(OnHalt);
    static readonly IntPtr Reachable = Callee.Address<goap_world_options_reachable>(OnReachable);
    static readonly IntPtr Sees = Callee.Address<goap_world_options_sees>(OnSees);
    static readonly IntPtr PathLength =
        Callee.Address<goap_world_options_path_length>(OnPathLength);
    public static readonly IntPtr Distance =
        Callee.Address<goap_crowd_options_distance>(OnDistance);
    public static readonly IntPtr Change = Callee.Address<goap_objects_options_change>(OnChange);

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

    [MonoPInvokeCallback(typeof(goap_world_options_position))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_set_position))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_facing))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_set_facing))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_spawn_point))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_play))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_query))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_move))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_halt))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_reachable))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_sees))]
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

    [MonoPInvokeCallback(typeof(goap_world_options_path_length))]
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

    [MonoPInvokeCallback(typeof(goap_objects_options_change))]
    static void OnChange(IntPtr user, Entity entity, ulong from, ulong to)
    {
        Callee callee = Callee.Enter(user);
        try
        {
            ((Objects.Change)callee.Target)(entity, from, to);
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

    [MonoPInvokeCallback(typeof(goap_crowd_options_distance))]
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
