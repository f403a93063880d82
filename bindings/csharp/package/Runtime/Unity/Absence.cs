#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;

namespace Goap
{
// Measures a pause of the app. It takes the wall clock, since the engine's clocks may stand still
// while a phone sleeps.
[Serializable]
internal struct Absence
{
    // In ticks, or 0.
    [SerializeField]
    long since;
    [SerializeField]
    bool counted;

    public bool IsAway => since != 0;

    public void Begin(DateTime now) => since = now.Ticks;

    // Returns the seconds to catch up. There are none if the clock has been set back.
    public double End(DateTime now, bool counts)
    {
        long ticks = counts ? Math.Max(0, now.Ticks - since) : 0;
        since = 0;
        counted |= ticks > 0;
        return ticks / (double)TimeSpan.TicksPerSecond;
    }

    // The engine's first frame after a pause reaches back into it.
    public double Uncounted(double frame)
    {
        bool skips = counted;
        counted = false;
        return skips ? 0 : frame;
    }
}
}
#endif
