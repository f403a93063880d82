using System;
using System.Globalization;

namespace Goap
{
/// <summary>
/// The value of a fact, a variable, a parameter or a payload. It converts from each type by
/// itself, and back by a cast: `(long)context[gold]`. Only text and lists make garbage.
/// </summary>
public unsafe struct Value
{
    readonly goap_value raw;
    // Text, an option's name or an array.
    readonly object held;

    internal Value(goap_value raw, object held)
    {
        this.raw = raw;
        this.held = held;
    }

    public ValueKind Kind => (ValueKind)raw.type;

    /// <summary>A choice by the option's place. A choice also takes the option's name.</summary>
    public static Value Choice(int option) => Of(
        ValueKind.Choice, new goap_value { choice = checked((uint)option) });

    public static implicit operator Value(bool flag) => Of(
        ValueKind.Flag, new goap_value { flag = (byte)Native.When(flag) });
    // Without this, the literal 0 could also be an entity.
    public static implicit operator Value(int whole) => (long)whole;
    public static implicit operator Value(long whole) => Of(
        ValueKind.Whole, new goap_value { whole = whole });
    public static implicit operator Value(double real) => Of(
        ValueKind.Real, new goap_value { real = real });
    public static implicit operator Value(BigNumber big) => Of(
        ValueKind.Big, new goap_value { big = big.Raw });
    public static implicit operator Value(Vec3 point) => Of(
        ValueKind.Point, new goap_value { point = point });
    public static implicit operator Value(Entity entity) => Of(
        ValueKind.Entity, new goap_value { entity = entity });
    public static implicit operator Value(string text) => Holding(ValueKind.Text, text);
    public static implicit operator Value(bool[] list) => ListOf(ValueKind.Flag, list);
    public static implicit operator Value(long[] list) => ListOf(ValueKind.Whole, list);
    public static implicit operator Value(double[] list) => ListOf(ValueKind.Real, list);
    public static implicit operator Value(string[] list) => ListOf(ValueKind.Text, list);
    public static implicit operator Value(Vec3[] list) => ListOf(ValueKind.Point, list);
    public static implicit operator Value(Entity[] list) => ListOf(ValueKind.Entity, list);
#if UNITY_5_3_OR_NEWER
    public static implicit operator Value(UnityEngine.Vector3 point) => (Vec3)point;
    public static explicit operator UnityEngine.Vector3(Value value) => (Vec3)value;
#endif

    public static explicit operator bool(Value value) => value.As(ValueKind.Flag).flag != 0;
    /// <summary>Of a choice, it gives the option's place.</summary>
    public static explicit operator long(Value value) => value.Kind == ValueKind.Choice
                                                             ? value.raw.choice
                                                             : value.As(ValueKind.Whole).whole;
    public static explicit operator int(Value value) => checked((int)(long)value);
    /// <summary>Of a big number, it gives the nearest double, which may be infinite.</summary>
    public static explicit operator double(Value value)
    {
        if (value.Kind == ValueKind.Big) return new BigNumber(value.raw.big).ToDouble();
        return value.Kind == ValueKind.Whole ? value.raw.whole : value.As(ValueKind.Real).real;
    }
    public static explicit operator BigNumber(Value value)
    {
        if (value.Kind == ValueKind.Whole || value.Kind == ValueKind.Real) return (double)value;
        return new BigNumber(value.As(ValueKind.Big).big);
    }
    public static explicit operator float(Value value) => (float)(double)value;
    public static explicit operator Vec3(Value value) => value.As(ValueKind.Point).point;
    public static explicit operator Entity(Value value) => value.As(ValueKind.Entity).entity;
    /// <summary>Of a choice that an agent has, it gives the option's name.</summary>
    public static explicit operator string(
        Value value) => value.held as string ?? throw value.IsNot(ValueKind.Text.ToString());

    /// <summary>The entries of a list.</summary>
    public T[] ToArray<T>() => held as T[] ?? throw IsNot("a list of " + typeof(T).Name);

    public override string ToString()
    {
        switch (Kind)
        {
        case ValueKind.None: return "none";
        case ValueKind.Flag: return raw.flag != 0 ? "true" : "false";
        case ValueKind.Choice: return held as string ?? "option " + raw.choice;
        case ValueKind.Whole: return raw.whole.ToString(CultureInfo.InvariantCulture);
        case ValueKind.Real: return Native.Text(raw.real);
        case ValueKind.Big: return new BigNumber(raw.big).ToString();
        case ValueKind.Text: return (string)held;
        case ValueKind.Point: return raw.point.ToString();
        case ValueKind.Entity: return "entity " + (ulong)raw.entity;
        default: return "a list of " + ((Array)held).Length;
        }
    }

    // For places that take neither text nor lists.
    internal goap_value Plain =>
        held == null ? raw : throw IsNot("a flag, a number, a point or an entity");

    internal goap_value Lend(Loan loan)
    {
        goap_value lent = raw;
        if (held is string)
        {
            lent.type = (uint)ValueKind.Text;
            lent.text = loan.Text((string)held);
        }
        if (held is Array)
        {
            lent.count = (uint)((Array)held).Length;
            lent.list = (IntPtr)ListCopy.Lend((Array)held, loan);
        }
        return lent;
    }

    internal static Value Copy(goap_value raw) => new Value(raw, CopyHeld(&raw));

    internal static object CopyHeld(goap_value* raw)
    {
        var kind = (ValueKind)raw->type;
        if (kind == ValueKind.Text) return Native.Text(raw->text);
        if (kind < ValueKind.List) return null;
        return ListCopy.Read(kind & ~ValueKind.List, (void*)raw->list, raw->count);
    }

    static Value Of(ValueKind kind, goap_value raw)
    {
        raw.type = (uint)kind;
        return new Value(raw, null);
    }

    static Value Holding(ValueKind kind,
        object held) => held == null ? default
                                     : new Value(new goap_value { type = (uint)kind }, held);

    static Value ListOf(ValueKind kind, Array list) => Holding(ValueKind.List | kind, list);

    goap_value As(ValueKind kind) => Kind == kind ? raw : throw IsNot(kind.ToString());

    Exception IsNot(string wanted) => new InvalidCastException(
        $"The value is {this}, where {wanted} is wanted.");
}
}
