using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.AI
{
public enum NavMeshPathStatus
{
    PathComplete,
    PathPartial,
    PathInvalid
}

public sealed class NavMeshPath
{
    internal Vector3[] Corners = {};

    public NavMeshPathStatus status { get; internal set; } = NavMeshPathStatus.PathInvalid;

    public int GetCornersNonAlloc(Vector3[] results)
    {
        int count = Math.Min(results.Length, Corners.Length);
        Array.Copy(Corners, results, count);
        return count;
    }
}

public struct NavMeshHit
{
    public Vector3 position { get; set; }
}

public struct NavMeshQueryFilter
{
    public int areaMask { get; set; }
    public int agentTypeID { get; set; }
}

// The test says what the mesh is like.
public static class NavMesh
{
    // The nearest point of the mesh.
    internal static Func<Vector3, Vector3> Nearest;
    // The corners after the start. They are partial if they end elsewhere, and null if invalid.
    internal static Func<Vector3, Vector3, Vector3[]> Route;

    public static bool SamplePosition(
        Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter)
    {
        hit = new NavMeshHit { position = Nearest(sourcePosition) };
        return filter.areaMask != 0 && (hit.position - sourcePosition).magnitude <= maxDistance;
    }

    public static bool CalculatePath(
        Vector3 sourcePosition, Vector3 targetPosition, NavMeshQueryFilter filter, NavMeshPath path)
    {
        Vector3[] route = filter.areaMask != 0 ? Route(sourcePosition, targetPosition) : null;
        path.Corners =
            route != null ? new[] { sourcePosition }.Concat(route).ToArray() : new Vector3[0];
        path.status = route == null                    ? NavMeshPathStatus.PathInvalid
                      : route.Last() == targetPosition ? NavMeshPathStatus.PathComplete
                                                       : NavMeshPathStatus.PathPartial;
        return route != null;
    }
}

// It has no acceleration and avoids no one. Where Unity logs an error, it throws.
public sealed class NavMeshAgent : Behaviour
{
    // How many frames a search takes.
    internal int SearchFrames = 3;
    internal int Requests;

    readonly List<Vector3> corners = new List<Vector3>();
    Vector3? simulated;
    Vector3 destination;
    int searchLeft;

    public float speed { get; set; } = 3.5f;
    public float stoppingDistance { get; set; }
    public float baseOffset { get; set; }
    public float height { get; set; } = 2;
    public int areaMask { get; set; } = -1;
    public int agentTypeID { get; set; }
    public Vector3 velocity { get; set; }
    public bool isOnOffMeshLink { get; internal set; }
    public bool isOnNavMesh => isActiveAndEnabled && NavMesh.Nearest(Feet) == Feet;
    public bool pathPending => searchLeft > 0;
    public bool hasPath => corners.Count > 0;
    public Vector3 pathEndPosition => hasPath ? corners.Last() : Feet;

    // It is known only on the last leg.
    public float remainingDistance
    {
        get {
            RequireMesh();
            return corners.Count > 1? float.PositiveInfinity : (pathEndPosition - Feet).magnitude;
        }
    }

    Vector3 Feet => simulated ?? transform.position - Vector3.up * baseOffset;

    // It keeps to its old path until the new one is found.
    public bool SetDestination(Vector3 target)
    {
        RequireMesh();
        ++Requests;
        destination = NavMesh.Nearest(target);
        searchLeft = SearchFrames;
        return true;
    }

    public void ResetPath()
    {
        RequireMesh();
        corners.Clear();
        searchLeft = 0;
    }

    public bool Warp(Vector3 newPosition)
    {
        ResetPath();
        Put(NavMesh.Nearest(newPosition));
        return true;
    }

    // It owns the transform's position, and overwrites what anyone else has put there.
    internal void Simulate(float seconds)
    {
        if (!isOnNavMesh) return;
        if (searchLeft > 0 && --searchLeft == 0)
        {
            corners.Clear();
            corners.AddRange(NavMesh.Route(Feet, destination) ?? new Vector3[0]);
        }
        velocity = Vector3.zero;
        if (hasPath && remainingDistance > stoppingDistance)
        {
            Vector3 leg = corners[0] - Feet;
            float room = leg.magnitude - (corners.Count > 1 ? 0 : stoppingDistance);
            velocity = leg.normalized * speed;
            Put(Feet + leg.normalized * Mathf.Min(room, speed * seconds));
        }
        if (hasPath && Feet == corners[0]) corners.RemoveAt(0);
        Put(Feet);
    }

    void Put(Vector3 feet)
    {
        simulated = feet;
        transform.position = feet + Vector3.up * baseOffset;
    }

    void RequireMesh()
    {
        if (!isOnNavMesh) throw new InvalidOperationException("The agent is not active on a mesh.");
    }
}
}
