using System.Collections.Generic;

namespace Goap
{
// Values by id, each the last that was set, as a request and a scene's object have them.
internal sealed unsafe class Settings
{
    readonly List<Id> ids = new List<Id>();
    readonly List<Value> values = new List<Value>();

    public uint Count => (uint)ids.Count;

    public void Set(Id id, Value value)
    {
        int place = ids.IndexOf(id);
        if (place >= 0)
        {
            values[place] = value;
            return;
        }
        ids.Add(id);
        values.Add(value);
    }

    public void Clear()
    {
        ids.Clear();
        values.Clear();
    }

    public goap_setting* Lend(Loan loan)
    {
        if (ids.Count == 0) return null;
        var lent = (goap_setting*)loan.Array(ids.Count, sizeof(goap_setting));
        for (int i = 0; i < ids.Count; ++i)
        {
            lent[i] = new goap_setting { id = ids[i], value = values[i].Lend(loan) };
        }
        return lent;
    }
}
}
