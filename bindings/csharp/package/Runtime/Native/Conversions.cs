using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Goap
{
internal static unsafe partial class Native
{
    // Short texts that come back every frame, such as an activity's name, make no garbage. A
    // race between threads only costs a miss.
    static readonly string[] recentTexts = new string[256];
    const int LongestRecentText = 64;

    public static string Text(byte* text)
    {
        if (text == null) return "";
        int length = 0;
        uint hash = 0;
        while (text[length] != 0) hash = hash * 31 + text[length++];
        if (length > LongestRecentText) return Encoding.UTF8.GetString(text, length);

        long slot = hash % recentTexts.Length;
        string recent = recentTexts[slot];
        bool same = recent != null && recent.Length == length;
        for (int i = 0; same && i < length; ++i) same = text[i] < 128 && recent[i] == text[i];
        return same ? recent : recentTexts[slot] = Encoding.UTF8.GetString(text, length);
    }

    // Reads back as the same number. The format "R" does too, but differs between runtimes, as does
    // the sign of zero.
    public static string Text(double number)
    {
        if (number == 0) return "0";
        CultureInfo culture = CultureInfo.InvariantCulture;
        string brief = number.ToString("G15", culture);
        bool exact =
            double.TryParse(brief, NumberStyles.Float, culture, out double read) && read == number;
        return exact ? brief : number.ToString("G17", culture);
    }

    public static double Seconds(long time) => time / (double)GOAP_SECOND;
    public static double? SecondsOrNever(long time) => time < GOAP_NEVER ? Seconds(time)
                                                                         : default(double?);

    // Rounds as the C++ library does. What is too long or not a number stays out of range.
    public static long Time(double seconds)
    {
        double time = seconds * GOAP_SECOND;
        if (!(time > -GOAP_NEVER)) return -GOAP_NEVER;
        if (time >= GOAP_NEVER) return GOAP_NEVER;
        return (long)Math.Round(time, MidpointRounding.AwayFromZero);
    }

    // For the options in which C takes 0 for the default.
    public static int Exact(int number) => number == 0 ? GOAP_ZERO : number;
    public static long Exact(long number) => number == 0 ? GOAP_ZERO : number;
    public static float Exact(float number) => number == 0 ? GOAP_ZERO : number;
    public static double Exact(double number) => number == 0 ? GOAP_ZERO : number;
    public static float Exact(float? number) => number.HasValue ? Exact(number.Value) : 0;
    public static long ExactTime(double seconds) => Exact(Time(seconds));

    public static uint When(bool condition, uint bits = 1) => condition ? bits : 0;

    public static T Required<T>(T argument, string name)
        where T : class
    {
        if (argument == null) throw new ArgumentNullException(name);
        return argument;
    }

    // The native side trusts a count, so every array that goes with one passes through here.
    public static uint Count(Array array, int count, string name)
    {
        if (count >= 0 && Required(array, name).Length >= count) return (uint)count;
        throw new ArgumentException(
            FormattableString.Invariant($"It has {array?.Length} entries, not {count}."), name);
    }

    public static string Join(IEnumerable<string> list) => list == null ? null
                                                                        : string.Join(", ", list);
}
}
