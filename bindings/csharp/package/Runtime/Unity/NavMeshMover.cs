#if UNITY_5_3_OR_NEWER && GOAP_NAVMESH
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Goap
{
// In a frame it steers each body's `NavMeshAgent`. Offline the engine is at rest, so it walks the
// path by itself. A body without that component goes straight.
internal sealed class NavMeshMover : BodyMover
{
    // In world units. The engine stops near the end of a path, not on it.
    const float Tolerance = 0.05f;
    // A target that moves gets a new path when it has moved by this part of its distance.
    const float Drift = 0.1f;
    // In one offline stride. Partial paths that lead back and forth must not hang the game.
    const int MostPaths = 64;

    readonly Cast cast;
    readonly bool[] offlineLevels;
    readonly Dictionary<Entity, Journey> journeys = new Dictionary<Entity, Journey>();
    readonly List<Entity> halting = new List<Entity>();
    readonly HashSet<Entity> warned = new HashSet<Entity>();
    readonly NavMeshPath path = new NavMeshPath();
    Vector3[] corners = new Vector3[16];

    public NavMeshMover(Cast cast, List<Level> levels)
    {
        this.cast = cast;
        offlineLevels = levels.ConvertAll(level => level.Offline).ToArray();
    }

    public override MoveStatus Step(Move move, ref Vec3 position)
    {
        if (!cast.Shows(move.Entity, out Role role)) return MoveStatus.Blocked;
        Vector3 here = position;
        MoveStatus status;
        if (!role.Body.TryGetComponent(out NavMeshAgent agent))
            status = WalkStraight(role.Body, move, ref here);
        else if (!IsUsable(agent))
            status = move.GapFrom(here) <= 0 ? MoveStatus.Arrived : Refuse(role, agent);
        else if (IsOffline(role))
            status = WalkPath(role.Body, agent, move, ref here);
        else if (move.Elapsed == 0 || journeys.ContainsKey(move.Entity))
            status = Steer(role.Body, agent, move, here);
        else
        {
            // The engine had no destination during that time, as in the end of a catch-up.
            status = WalkPath(role.Body, agent, move, ref here);
            journeys[move.Entity] = new Journey { Agent = agent };
        }
        if (status != MoveStatus.Moving) Halt(move.Entity);
        position = here;
        return status;
    }

    public override void Halt(Entity entity)
    {
        if (!journeys.TryGetValue(entity, out Journey journey)) return;
        journeys.Remove(entity);
        if (!IsUsable(journey.Agent)) return;
        journey.Agent.ResetPath();
        journey.Agent.velocity = Vector3.zero;
    }

    public override bool IsReachable(Entity entity, ref Vec3 point)
    {
        if (!cast.Shows(entity, out Role role)) return false;
        if (!role.Body.TryGetComponent(out NavMeshAgent agent)) return true;
        if (!IsUsable(agent) || !FindPath(agent, role.Body.transform.position, point, 0))
            return false;
        if (path.status != NavMeshPathStatus.PathComplete) return false;
        int count = ReadCorners();
        point = corners[count - 1] + Lift(agent);
        return true;
    }

    // The engine would put back a transform that is merely set.
    public override void Place(GoapBody body, Vector3 position)
    {
        if (!body.TryGetComponent(out NavMeshAgent agent) || !IsUsable(agent))
        {
            body.transform.position = position;
            return;
        }
        agent.Warp(position);
        // That may have cost it its path.
        if (journeys.ContainsKey(body.Entity))
            journeys[body.Entity] = new Journey { Agent = agent };
    }

    public override void HaltPaused() => HaltEach(onlyPaused: true);
    public override void HaltAll() => HaltEach(onlyPaused: false);

    // Any other logs an error when it is steered.
    static bool IsUsable(NavMeshAgent agent)
    {
        return agent != null && agent.isActiveAndEnabled && agent.isOnNavMesh;
    }

    static Vector3 Lift(NavMeshAgent agent) => Vector3.up * agent.baseOffset;

    // A destination may be at the height of the mesh or at that of the body.
    static float Gap(NavMeshAgent agent, Move move, Vector3 position)
    {
        return Mathf.Min(move.GapFrom(position), move.GapFrom(position - Lift(agent)));
    }

    static MoveStatus WalkStraight(GoapBody body, Move move, ref Vector3 here)
    {
        Vector3 way = move.Flatten((Vector3)move.Destination - here);
        Vector3 start = here, end = here + way;
        float stride = move.Speed * (float)move.Elapsed;
        bool arrived = move.Walk(ref here, end, ref stride) || here == end;
        if (here != start) body.Facing = way.normalized;
        return arrived ? MoveStatus.Arrived : MoveStatus.Moving;
    }

    bool IsOffline(Role role)
    {
        if (!role.Body.Stage.InFrame) return true;
        return offlineLevels.Length > 0 && role.Agent != default &&
               offlineLevels[role.Agent.Info.Level];
    }

    // A game disables the component on purpose, as for a knockback, but seldom leaves the mesh.
    MoveStatus Refuse(Role role, NavMeshAgent agent)
    {
        if (agent.isActiveAndEnabled && warned.Add(role.Entity))
            role.Body.Stage.Instance.Warn?.Invoke(
                $"{role.Body.name} cannot travel: it is on no NavMesh");
        return MoveStatus.Blocked;
    }

    MoveStatus Steer(GoapBody body, NavMeshAgent agent, Move move, Vector3 here)
    {
        agent.speed = move.Speed;
        // To stop or to ask again would strand it in the middle of a jump.
        if (agent.isOnOffMeshLink) return MoveStatus.Moving;
        float gap = Gap(agent, move, here);
        if (gap <= 0) return MoveStatus.Arrived;
        journeys.TryGetValue(move.Entity, out Journey journey);
        if (!journey.Requested) return Request(agent, move, here);
        // To ask again would start the search over.
        if (agent.pathPending) return MoveStatus.Moving;

        float drift = move.Flatten((Vector3)move.Destination - journey.Destination).magnitude;
        if (agent.hasPath)
        {
            // Its next turn may be frames away, so the engine must stop it just inside the range.
            agent.stoppingDistance = Mathf.Max(0, -move.GapFrom(agent.pathEndPosition) - Tolerance);
            if (agent.remainingDistance > agent.stoppingDistance + Tolerance)
            {
                if (move.Axes == Axes.XY) body.Facing = move.Flatten(agent.velocity).normalized;
                bool stale = drift > Drift * (gap + move.Range);
                return stale ? Request(agent, move, here) : MoveStatus.Moving;
            }
        }
        if (gap <= Tolerance) return MoveStatus.Arrived;
        // The engine cuts a long path short, and the game may have warped the body. So only a
        // request that has got it nowhere means that there is no way.
        bool changed = drift > Tolerance || (here - journey.Start).magnitude > Tolerance;
        return changed ? Request(agent, move, here) : MoveStatus.Blocked;
    }

    MoveStatus Request(NavMeshAgent agent, Move move, Vector3 here)
    {
        journeys[move.Entity] = new Journey {
            Agent = agent,
            Requested = true,
            Start = here,
            Destination = move.Destination,
        };
        agent.stoppingDistance = 0;
        return agent.SetDestination(move.Destination) ? MoveStatus.Moving : MoveStatus.Blocked;
    }

    MoveStatus WalkPath(GoapBody body, NavMeshAgent agent, Move move, ref Vector3 here)
    {
        Halt(move.Entity);
        if (Gap(agent, move, here) <= 0) return MoveStatus.Arrived;
        if (move.Elapsed == 0) return MoveStatus.Moving;
        float stride = move.Speed * (float)move.Elapsed;
        // A path may be cut short, so it goes on for as long as each gets it further.
        for (int paths = 0; paths < MostPaths; ++paths)
        {
            if (!FindPath(agent, here, move.Destination, move.Range)) return MoveStatus.Blocked;
            Vector3 start = here;
            for (int i = 1, count = ReadCorners(); i < count; ++i)
            {
                Vector3 corner = corners[i] + Lift(agent);
                body.Facing = move.Flatten(corner - here).normalized;
                if (move.Walk(ref here, corner, ref stride)) return MoveStatus.Arrived;
                if (stride <= 0) return MoveStatus.Moving;
            }
            if (Gap(agent, move, here) <= Tolerance) return MoveStatus.Arrived;
            if ((here - start).magnitude <= Tolerance) break;
        }
        return MoveStatus.Blocked;
    }

    // Fills `path` with the way to the point of the mesh that is nearest to `to`.
    bool FindPath(NavMeshAgent agent, Vector3 from, Vector3 to, float range)
    {
        var filter =
            new NavMeshQueryFilter { agentTypeID = agent.agentTypeID, areaMask = agent.areaMask };
        return NavMesh.SamplePosition(to, out NavMeshHit end, range + 2 * agent.height, filter) &&
               NavMesh.CalculatePath(from - Lift(agent), end.position, filter, path);
    }

    int ReadCorners()
    {
        int count;
        while ((count = path.GetCornersNonAlloc(corners)) == corners.Length)
            corners = new Vector3[2 * count];
        return count;
    }

    void HaltEach(bool onlyPaused)
    {
        halting.Clear();
        foreach (Entity entity in journeys.Keys)
        {
            bool goesOn = onlyPaused && cast.Shows(entity, out Role role) &&
                          (role.Agent == default || !role.Agent.Info.Paused);
            if (!goesOn) halting.Add(entity);
        }
        foreach (Entity entity in halting) Halt(entity);
    }

    struct Journey
    {
        public NavMeshAgent Agent;
        public bool Requested;
        // Of the last request for a path.
        public Vector3 Start;
        public Vector3 Destination;
    }
}
}
#endif
