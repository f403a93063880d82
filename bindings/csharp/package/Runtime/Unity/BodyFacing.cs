#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Goap
{
/// <summary>How a body's transform shows where it faces.</summary>
public enum Turning
{
    /// <summary>Its `forward` points there, but with the axes XY it is as with `None`.</summary>
    ByAxes,
    /// <summary>The transform is left alone. An animator can read `GoapBody.Facing`.</summary>
    None,
    /// <summary>For a sprite drawn facing right. Facing left, its scale's x is negative.</summary>
    Mirror,
    /// <summary>For a sprite seen from above. It rotates about z to point its `right`.</summary>
    Right,
    /// <summary>The same for its `up`.</summary>
    Up
}

// Reads a body's facing from its transform, and shows it there.
internal static class BodyFacing
{
    public static Vector3 Get(GoapBody body)
    {
        Transform transform = body.transform;
        Vector3 last = body.goapFacing;
        switch (TurningOf(body))
        {
        case Turning.ByAxes: return transform.forward;
        case Turning.Right: return transform.right;
        case Turning.Up: return transform.up;
        case Turning.Mirror:
            // The game may have mirrored it since.
            return last != Vector3.zero && last.x * Side(transform).x >= 0 ? last : Side(transform);
        default:
            if (last != Vector3.zero) return last;
            return IsFlat(body) ? Side(transform) : transform.forward;
        }
    }

    public static void Set(GoapBody body, Vector3 direction)
    {
        if (direction == Vector3.zero) return;
        Transform transform = body.transform;
        body.goapFacing = direction;
        switch (TurningOf(body))
        {
        case Turning.ByAxes: transform.forward = direction; break;
        case Turning.Right: Rotate(transform, direction.x, direction.y); break;
        case Turning.Up: Rotate(transform, direction.y, -direction.x); break;
        case Turning.Mirror:
            if (direction.x * Side(transform).x >= 0) break;
            Vector3 scale = transform.localScale;
            transform.localScale = new Vector3(-scale.x, scale.y, scale.z);
            break;
        }
    }

    static bool IsFlat(GoapBody body) => (body.Stage?.Axes ?? body.FindCrowd()?.axes) == Axes.XY;

    static Turning TurningOf(GoapBody body)
    {
        return body.goapTurning == Turning.ByAxes && IsFlat(body) ? Turning.None : body.goapTurning;
    }

    static Vector3 Side(Transform transform)
    {
        return transform.right * Mathf.Sign(transform.lossyScale.x);
    }

    // Setting `right` would take the shortest arc, which for half a turn may leave the plane.
    static void Rotate(Transform transform, float x, float y)
    {
        transform.rotation =
            Quaternion.AngleAxis(Mathf.Atan2(y, x) * Mathf.Rad2Deg, Vector3.forward);
    }
}
}
#endif
