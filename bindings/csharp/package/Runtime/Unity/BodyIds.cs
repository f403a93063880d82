#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading;
using UnityEngine;

namespace Goap
{
// What the id of a body means. It is either a name, or "#" and the number of its entity.
internal static class BodyIds
{
    const ulong FirstOfNames = 1UL << 62;
    static long births;
    // All bodies that had an id when there had been so many births. A scene's bodies are all made
    // before the first is enabled, so loading it takes one search.
    static ILookup<string, GoapBody> byId;
    static long birthsAtSearch;

    // Unity also makes objects on its loading thread.
    public static long CountBirth() => Interlocked.Increment(ref births);

    public static void ForgetSearch() => byId = null;

    public static string Of(Entity number) => FormattableString.Invariant($"#{(ulong)number}");

    public static bool IsNumber(string id, out Entity number)
    {
        ulong value = 0;
        bool parsed = id.StartsWith("#", StringComparison.Ordinal) &&
                      ulong.TryParse(id.Substring(1), NumberStyles.None,
                          CultureInfo.InvariantCulture, out value);
        number = (Entity)value;
        return parsed && value > 0 && value < FirstOfNames && id == Of(number);
    }

    // The same in every run: 64-bit FNV-1a, moved above all numbers that are counted out.
    public static Entity EntityOf(string name)
    {
        ulong hash = 0xcbf29ce484222325;
        foreach (char character in name) hash = unchecked((hash ^ character) * 0x100000001b3);
        return (Entity)(FirstOfNames | hash % FirstOfNames);
    }

    // Those of all loaded scenes, whether active or not, and without prefabs.
    public static IEnumerable<T> InScenes<T>()
        where T : GoapBody
    {
        return Resources.FindObjectsOfTypeAll<T>().Where(body => body.gameObject.scene.IsValid());
    }

    // Whether `Instantiate` has given it the id of another body of its crowd.
    public static bool IsCopy(GoapBody body)
    {
        if (body.goapSaveId == "") return false;
        long now = Interlocked.Read(ref births);
        if (byId == null || birthsAtSearch != now)
        {
            byId = InScenes<GoapBody>()
                       .Where(other => other.goapSaveId != "")
                       .ToLookup(other => other.goapSaveId);
            birthsAtSearch = now;
        }
        return byId[body.goapSaveId].Any(
            other => other != null && other.goapSaveId == body.goapSaveId &&
                     other.Birth < body.Birth && other.FindCrowd() == body.crowd);
    }
}
}
#endif
