using System;

namespace Goap
{
/// <summary>
/// A handle to a derived value, from `Domain.Derived`. `T` is `bool`, `string` for a choice,
/// `long`, `double` or `BigNumber`. A number can also be had as any later one of these, and as the
/// last it is computed in big numbers throughout.
/// </summary>
public struct Derived<T>
{
    internal Derived(Id id, ValueKind own, string name)
    {
        Type wanted = typeof(T);
        bool fits = wanted == typeof(bool) && own == ValueKind.Flag ||
                    wanted == typeof(string) && own == ValueKind.Text ||
                    wanted == typeof(long) && own == ValueKind.Whole ||
                    wanted == typeof(double) && (own == ValueKind.Whole || own == ValueKind.Real) ||
                    wanted == typeof(BigNumber) && own != ValueKind.Flag && own != ValueKind.Text;
        if (!fits)
        {
            throw new InvalidCastException(
                $"The derived value \"{name}\" is {own}, and cannot be had as {wanted.Name}.");
        }
        Id = id;
    }

    public Id Id { get; }

    public static implicit operator Id(Derived<T> derived) => derived.Id;
}
}
