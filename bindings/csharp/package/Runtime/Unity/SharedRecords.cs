#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;

namespace Goap
{
// Saves the `Objects` and `JobBoard`s of a stage, each under the names of the asset and the types
// that have it. Each is a line of the memo: "+", its keys with commas, a space and its own save.
internal sealed class SharedRecords
{
    const string Start = "\n+";

    readonly SortedDictionary<string, InstanceObject> byKey =
        new SortedDictionary<string, InstanceObject>(StringComparer.Ordinal);
    // Restored lines whose types have not been made yet. They are saved again until then.
    readonly List<string> waiting = new List<string>();

    public static string Without(string memo) => Split(memo)[0];

    public void Add(string name, InstanceObject shared, RestoreResult result)
    {
        if (shared == null) return;
        byKey[(shared is Objects ? "objects:" : "jobs:") + Uri.EscapeDataString(name)] = shared;
        waiting.RemoveAll(line => TryRestore(line, result));
    }

    public string Write()
    {
        IEnumerable<string> lines =
            byKey.Keys.Where(IsLive)
                .GroupBy(key => byKey[key])
                .Select(
                    keys => $"{string.Join(",", keys)} {keys.Key.Instance.Save(keys.Key.Handle)}");
        return string.Concat(waiting.Concat(lines).Select(line => Start + line));
    }

    // What the memo does not have stays as it is, since the game may restore it by itself.
    public void Restore(string memo, RestoreResult result)
    {
        waiting.Clear();
        waiting.AddRange(Split(memo).Skip(1).Where(line => !TryRestore(line, result)));
    }

    static string[] Split(string memo) => memo.Split(new[] { Start }, StringSplitOptions.None);

    bool IsLive(string key) => byKey.TryGetValue(key, out InstanceObject shared) &&
                               !shared.IsDisposed;

    bool TryRestore(string line, RestoreResult result)
    {
        string[] parts = line.Split(new[] { ' ' }, 2);
        if (parts.Length < 2) throw CastRecord.Damaged();
        string key = parts[0].Split(',').FirstOrDefault(IsLive);
        if (key == null) return false;
        InstanceObject shared = byKey[key];
        foreach (string note in shared.Instance.Restore(shared.Handle, parts[1]).Notes)
            result.AddLoss(note);
        return true;
    }
}
}
#endif
