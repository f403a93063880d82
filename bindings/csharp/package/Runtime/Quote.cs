using System.Collections.Generic;

namespace Goap
{
/// <summary>
/// What tapping one action again and again would do, as for a "buy max" button. It is the caller's,
/// so that its memory is used again.
/// </summary>
public sealed class Quote
{
    /// <summary>How many taps would succeed in a row.</summary>
    public long Times { get; internal set; }
    /// <summary>One for each fact that an effect lowers.</summary>
    public List<Price> Prices { get; } = new List<Price>();

    /// <summary>What the taps take from the fact, in all.</summary>
    public BigNumber Total(Id fact)
    {
        foreach (Price price in Prices)
        {
            if (price.Fact == fact) return price.Total;
        }
        return default;
    }
}

/// <summary>What taps take from one fact, in all.</summary>
public struct Price
{
    readonly goap_price raw;

    internal Price(goap_price raw) => this.raw = raw;

    public Id Fact => raw.fact;
    public BigNumber Total => new BigNumber(raw.total);
}
}
