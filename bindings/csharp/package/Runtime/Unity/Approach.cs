#if UNITY_5_3_OR_NEWER && GOAP_NAVMESH
using UnityEngine;

namespace Goap
{
// The geometry of getting within a move's range, in the coordinates that count.
internal static class Approach
{
    public static Vector3 Flatten(this Move move, Vector3 offset)
    {
        if (move.Axes == Axes.XZ) offset.y = 0;
        if (move.Axes == Axes.XY) offset.z = 0;
        return offset;
    }

    // How far the point is outside the range. It is negative inside.
    public static float GapFrom(this Move move, Vector3 point)
    {
        return move.Flatten((Vector3)move.Destination - point).magnitude - Mathf.Max(0, move.Range);
    }

    // Walks toward `corner` for at most `stride`, which it uses up. Returns whether it has come
    // into range, where it stops.
    public static bool Walk(this Move move, ref Vector3 position, Vector3 corner, ref float stride)
    {
        if (move.GapFrom(position) <= 0) return true;
        Vector3 leg = corner - position, along = move.Flatten(leg);
        if (along == Vector3.zero) return false;
        // The line passes the destination at the distance `aside`, after `nearest`. By Pythagoras,
        // it enters the range half a chord before that.
        Vector3 offset = move.Flatten((Vector3)move.Destination - position);
        float length = along.magnitude, nearest = Vector3.Dot(offset, along) / length;
        float aside = (offset - along * (nearest / length)).magnitude;
        float entry = float.PositiveInfinity;
        if (nearest > 0 && aside <= move.Range)
            entry = nearest - Mathf.Sqrt(move.Range * move.Range - aside * aside);
        float walked = Mathf.Min(Mathf.Min(length, stride), entry);
        position = walked == length ? corner : position + leg * (walked / length);
        stride -= walked;
        return walked == entry;
    }
}
}
#endif
