using System.Collections.Generic;

namespace Goap
{
// What a restore has to say.
internal sealed class RestoreResult
{
    readonly List<string> notes = new List<string>();
    readonly List<string> losses = new List<string>();

    public string[] Notes => notes.ToArray();
    // The notes on what the save has and the next one will lack.
    public string[] Losses => losses.ToArray();
    public bool HasLoss => losses.Count > 0;

    public void Add(string note) => notes.Add(note);

    public void AddLoss(string note)
    {
        Add(note);
        losses.Add(note);
    }
}
}
