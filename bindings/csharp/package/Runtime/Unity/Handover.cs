#if UNITY_EDITOR
using System;
using System.Linq;
using UnityEngine;

namespace Goap
{
// A stage in the form that Unity carries through a reload of the scripts: its save, and what no
// save has.
[Serializable]
internal struct Handover
{
    [SerializeField]
    string save;
    [SerializeField]
    Member[] members;
    [SerializeField]
    GoapAgent[] typeSources;

    public Handover(Stage stage)
    {
        save = stage.HandOver();
        members = stage.Roles.OrderBy(role => role.Ordinal).Select(Member.Of).ToArray();
        typeSources = stage.Types.Sources.ToArray();
    }

    public void GiveTo(Stage stage)
    {
        if (string.IsNullOrEmpty(save)) return;
        try
        {
            // The new scripts may lack a class, which leaves its objects null.
            foreach (Member member in members.Where(member => member.body != null))
                stage.TakeOver(member.body, member.id, member.spawn, member.enabled);
            foreach (GoapAgent source in typeSources.Where(source => source != null))
                stage.AddType(source);
            stage.Instance.Announce(stage.Crowd.RestoreQuietly(save).Losses);
        }
        catch (Exception exception)
        {
            // It must not come out of whichever script happens to ask for the stage first.
            stage.Instance.Warn?.Invoke(
                "the agents start afresh, since the new scripts cannot go on with them: " +
                exception.Message);
        }
    }

    [Serializable]
    struct Member
    {
        public GoapBody body;
        public string id;
        public Vector3 spawn;
        public bool enabled;

        public static Member Of(Role role) => new Member {
            body = role.Body,
            id = role.Id,
            spawn = role.Spawn,
            enabled = role.Enabled,
        };
    }
}
}
#endif
