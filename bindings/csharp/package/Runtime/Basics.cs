using System;
using System.Globalization;

namespace Goap
{
/// <summary>The game's own number for something in its world.</summary>
public enum Entity : ulong
{
    None
}

/// <summary>
/// A fact, a variable, a channel, a derived value, an action, a goal, a mood, a kind or a job of
/// one domain, or an order of one agent. Look it up by name once, and keep it.
/// </summary>
public struct Id : IEquatable<Id>
{
    readonly uint bits;

    internal Id(IdKind kind, int index) => bits = (uint)kind << 24 | (uint)index;

    public static Id None => default;
    public bool IsOrder => bits >> 31 != 0;
    public IdKind Kind => IsOrder ? IdKind.Goal : (IdKind)(bits >> 24);
    /// <summary>Its place among those of its kind, in the order of declaration.</summary>
    public int Index => (int)(bits & 0xFFFFFF);

    public static bool operator ==(Id left, Id right) => left.bits == right.bits;
    public static bool operator !=(Id left, Id right) => left.bits != right.bits;
    public bool Equals(Id other) => this == other;
    public override bool Equals(object other) => other is Id && this == (Id)other;
    public override int GetHashCode() => (int)bits;
    public override string ToString() => this == None
                                             ? "none"
                                             : (IsOrder ? "Order" : Kind.ToString()) + " " + Index;
}

/// <summary>A point or a direction. In Unity it converts to and from `Vector3`.</summary>
public partial struct Vec3 : IEquatable<Vec3>
{
    public Vec3(float x, float y, float z)
    {
        X = x;
        Y = y;
        Z = z;
    }

#if UNITY_5_3_OR_NEWER
    public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
    public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(
        v.X, v.Y, v.Z);
#endif

    public bool Equals(Vec3 other) => X == other.X && Y == other.Y && Z == other.Z;
    public override bool Equals(object other) => other is Vec3 && Equals((Vec3)other);
    public override int GetHashCode() =>
        (X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode();
    public override string ToString() => $"({Text(X)}, {Text(Y)}, {Text(Z)})";

    // The default format differs between runtimes, as does the sign of zero.
    static string Text(float number)
    {
        return number == 0 ? "0" : number.ToString("G7", CultureInfo.InvariantCulture);
    }
}

/// <summary>A number, or an expression as in a domain file: `2`, or `"1 + level"`.</summary>
public struct Expr
{
    readonly string text;

    Expr(string text) => this.text = text;

    public static implicit operator Expr(string text) => new Expr(text);
    public static implicit operator Expr(double number)
    {
        string text = Native.Text(number);
        // Without a point, 1E+20 would be a whole number, and too large for one.
        return new Expr(text.IndexOf('.') < 0 ? text.Replace("E", ".0E") : text);
    }

    public static implicit operator Expr(BigNumber number)
    {
        double real = number.ToDouble();
        return number == real ? (Expr)real : new Expr(number.ToString());
    }

    internal string Text => text;
    public override string ToString() => text ?? "";
}
}
