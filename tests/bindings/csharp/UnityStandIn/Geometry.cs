using System;

namespace UnityEngine
{
public struct Mathf
{
    public const float Rad2Deg = (float)(180 / Math.PI);

    public static float Min(float a, float b) => a < b ? a : b;
    public static float Max(float a, float b) => a > b ? a : b;
    public static float Sqrt(float f) => (float)Math.Sqrt(f);
    public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    // That of 0 is 1.
    public static float Sign(float f) => f >= 0 ? 1 : -1;
}

public struct Vector3
{
    // Vectors that are nearer than this are equal, and shorter ones have no direction.
    const float Epsilon = 1e-5f;

    public float x, y, z;

    public Vector3(float x, float y, float z)
    {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    public static Vector3 zero => default;
    public static Vector3 right => new Vector3(1, 0, 0);
    public static Vector3 up => new Vector3(0, 1, 0);
    public static Vector3 forward => new Vector3(0, 0, 1);

    public float magnitude => Mathf.Sqrt(Dot(this, this));
    public Vector3 normalized => magnitude > Epsilon? this * (1 / magnitude) : zero;

    public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y* b.y, a.z* b.z);

    public static Vector3 Cross(Vector3 a, Vector3 b)
    {
        return new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(
        a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
    public static Vector3 operator*(Vector3 a, float d) => new Vector3(a.x * d, a.y* d, a.z* d);
    public static bool operator ==(Vector3 a, Vector3 b) => (a - b).magnitude < Epsilon;
    public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
    public override bool Equals(object other) => other is Vector3 v && x == v.x && y == v.y
                                                 && z == v.z;
    public override int GetHashCode() => (x, y, z).GetHashCode();
    public override string ToString() => $"({x}, {y}, {z})";
}

// It keeps where it takes the three axes, since nothing here reads its four numbers.
public struct Quaternion
{
    Vector3 right, up, forward;

    public static Quaternion identity => AngleAxis(0, Vector3.up);

    public static Quaternion AngleAxis(float angle, Vector3 axis)
    {
        float cos = (float)Math.Cos(angle / Mathf.Rad2Deg),
              sin = (float)Math.Sin(angle / Mathf.Rad2Deg);
        Vector3 k = axis.normalized;
        // Rodrigues' formula.
        Func<Vector3, Vector3> turn = v =>
            v * cos + Vector3.Cross(k, v) * sin + k * (Vector3.Dot(k, v) * (1 - cos));
        return new Quaternion {
            right = turn(Vector3.right),
            up = turn(Vector3.up),
            forward = turn(Vector3.forward),
        };
    }

    // Turns z to the direction, with y as near to the world's as can be.
    public static Quaternion LookRotation(Vector3 forward)
    {
        if (forward == Vector3.zero)
        {
            Debug.LogWarning("There is no direction to look in.");
            return identity;
        }
        Vector3 z = forward.normalized, x = Vector3.Cross(Vector3.up, z).normalized;
        if (x == Vector3.zero) x = Vector3.right;
        return new Quaternion { right = x, up = Vector3.Cross(z, x), forward = z };
    }

    public static Vector3 operator*(Quaternion rotation, Vector3 point)
    {
        return rotation.right * point.x + rotation.up * point.y + rotation.forward * point.z;
    }
}
}
