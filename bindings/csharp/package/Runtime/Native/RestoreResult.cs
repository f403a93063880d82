using System.Collections.Generic;

namespace Goap
{
// What a restore has to say.
internal sealed class RestoreResult
{
    readonly List<string> notes = new List<string>();

    public string[] Notes => notes.ToArray();
    // Whether the save has something that the next one will lack.
    public bool HasLoss { get; private set; }

    public void Add(string note) => notes.Add(note);

    public void AddLoss(string note)
    {
        Add(note);
        HasLoss = true;
    }
}
}
