using System;

namespace Goap
{
/// <summary>
/// A number with a double's 53 bits and a decimal exponent of up to 1.3e15 either way. The native
/// library computes it, so it has the bits that C++ gives. It needs no `Instance`, serves any
/// thread, and makes garbage only for text. Past its range a result is infinite or 0, and one
/// without a value is NaN, as with doubles.
/// </summary>
public unsafe struct BigNumber : IEquatable<BigNumber>, IComparable<BigNumber>
{
    goap_big raw;

    internal BigNumber(goap_big raw) => this.raw = raw;

    /// <summary>The number `mantissa * 2^(512 * scale)`. It takes any mantissa.</summary>
    public static BigNumber FromParts(double mantissa, long scale)
    {
        goap_big number;
        Native.goap_big_from_parts(mantissa, scale, &number);
        return new BigNumber(number);
    }

    /// <summary>Equal numbers have equal parts.</summary>
    public double Mantissa => raw.mantissa;
    public long Scale => raw.scale;
    public bool IsFinite => !double.IsInfinity(Mantissa) && !double.IsNaN(Mantissa);

    public static implicit operator BigNumber(double number) => FromParts(number, 0);
    public static explicit operator double(BigNumber number) => number.ToDouble();

    /// <summary>The nearest double, which may be infinite or 0.</summary>
    public double ToDouble()
    {
        goap_big number = raw;
        double result;
        Native.goap_big_to_real(&number, &result);
        return result;
    }

    public static BigNumber operator -(BigNumber number) => FromParts(
        -number.Mantissa, number.Scale);

    public static BigNumber operator +(BigNumber left, BigNumber right)
    {
        Native.goap_big_add(&left.raw, &right.raw, &left.raw);
        return left;
    }

    public static BigNumber operator -(BigNumber left, BigNumber right)
    {
        Native.goap_big_subtract(&left.raw, &right.raw, &left.raw);
        return left;
    }

    public static BigNumber operator*(BigNumber left, BigNumber right)
    {
        Native.goap_big_multiply(&left.raw, &right.raw, &left.raw);
        return left;
    }

    public static BigNumber operator /(BigNumber left, BigNumber right)
    {
        Native.goap_big_divide(&left.raw, &right.raw, &left.raw);
        return left;
    }

    // As the functions of expressions.

    public BigNumber Pow(BigNumber exponent)
    {
        BigNumber number = this;
        Native.goap_big_pow(&number.raw, &exponent.raw, &number.raw);
        return number;
    }

    public BigNumber Abs()
    {
        BigNumber number = this;
        Native.goap_big_abs(&number.raw, &number.raw);
        return number;
    }

    public BigNumber Floor()
    {
        BigNumber number = this;
        Native.goap_big_floor(&number.raw, &number.raw);
        return number;
    }

    public BigNumber Ceil()
    {
        BigNumber number = this;
        Native.goap_big_ceil(&number.raw, &number.raw);
        return number;
    }

    /// <summary>A half goes away from 0.</summary>
    public BigNumber Round()
    {
        BigNumber number = this;
        Native.goap_big_round(&number.raw, &number.raw);
        return number;
    }

    public BigNumber Sqrt()
    {
        BigNumber number = this;
        Native.goap_big_sqrt(&number.raw, &number.raw);
        return number;
    }

    public BigNumber Exp()
    {
        BigNumber number = this;
        Native.goap_big_exp(&number.raw, &number.raw);
        return number;
    }

    public double Log()
    {
        goap_big number = raw;
        double result;
        Native.goap_big_log(&number, &result);
        return result;
    }

    public double Log10()
    {
        goap_big number = raw;
        double result;
        Native.goap_big_log10(&number, &result);
        return result;
    }

    public static bool operator ==(BigNumber left, BigNumber right) => Order(left, right) == 0;
    public static bool operator !=(BigNumber left, BigNumber right) => Order(left, right) != 0;
    public static bool operator<(BigNumber left, BigNumber right) => Order(left, right) < 0;
    public static bool operator <=(BigNumber left, BigNumber right) => Order(left, right) <= 0;
    public static bool operator>(BigNumber left, BigNumber right) => Order(left, right) > 0;
    public static bool operator >=(BigNumber left, BigNumber right) => Order(left, right) >= 0;

    /// <summary>As with doubles, NaN comes first here, and `Equals` itself.</summary>
    public int CompareTo(BigNumber other)
    {
        return Order(this, other) ?? Mantissa.CompareTo(other.Mantissa);
    }

    public bool Equals(BigNumber other) => Mantissa.Equals(other.Mantissa) && Scale == other.Scale;
    public override bool Equals(object other) => other is BigNumber && Equals((BigNumber)other);
    public override int GetHashCode() => IsFinite ? (Mantissa + Scale).GetHashCode() : 0;

    /// <summary>Reads decimal text such as "12", "-0.5" or "1.5e1000".</summary>
    public static BigNumber Parse(string text)
    {
        if (TryParse(Native.Required(text, nameof(text)), out BigNumber number)) return number;
        throw new FormatException($"\"{text}\" is no number such as 1.5e1000, or is too large.");
    }

    public static bool TryParse(string text, out BigNumber number)
    {
        number = default;
        if (text == null || text.IndexOf('\0') >= 0) return false;
        using (Loan loan = Loan.Take())
        {
            goap_big parsed;
            if (Native.goap_big_parse(loan.Text(text), &parsed) != Status.Ok) return false;
            number = new BigNumber(parsed);
            return true;
        }
    }

    /// <summary>The shortest text that `Parse` reads as the same number.</summary>
    public override string ToString() => Text(Native.GOAP_NOTATION_EXACT, 0);
    /// <summary>"1.23e456", and below 1000 "12.5". It takes from 0 to 14 decimals.</summary>
    public string ToScientific(int decimals = 2) => Text(Native.GOAP_NOTATION_SCIENTIFIC, decimals);
    /// <summary>The same with names, as in "1.23 Qa", as far as they go: up to 1e306.</summary>
    public string ToShortScale(int decimals = 2) => Text(
        Native.GOAP_NOTATION_SHORT_SCALE, decimals);

    internal goap_big Raw => raw;

    // Null if either is NaN.
    static int? Order(BigNumber left, BigNumber right)
    {
        int order;
        if (Native.goap_big_compare(&left.raw, &right.raw, &order) != Status.Ok) return null;
        return order;
    }

    string Text(uint notation, int decimals)
    {
        const uint size = Native.GOAP_BIG_TEXT_SIZE;
        goap_big number = raw;
        byte* text = stackalloc byte[(int)size];
        Status status = Native.goap_big_text(&number, notation, decimals, text, size, null);
        return status == Status.Ok ? Native.Text(text) : throw new OutOfMemoryException();
    }
}
}
