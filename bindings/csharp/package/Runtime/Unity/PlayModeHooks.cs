#if UNITY_EDITOR
using UnityEditor;
using UnityEngine;

namespace Goap
{
// Has the components go on when the editor reloads the scripts during play, and start afresh when
// it enters play without a reload.
internal static class PlayModeHooks
{
    [InitializeOnLoadMethod]
    static void Install()
    {
        AssemblyReloadEvents.beforeAssemblyReload += HandOver;
        EditorApplication.playModeStateChanged += StartAfresh;
    }

    // This comes before any `OnDisable`.
    static void HandOver()
    {
        if (!Application.isPlaying) return;
        // The order of births, which tells a copy from its original, does not outlast the reload.
        foreach (GoapBody body in BodyIds.InScenes<GoapBody>())
        {
            if (body.Role == null && BodyIds.IsCopy(body)) body.goapSaveId = "";
        }
        foreach (GoapCrowd crowd in Resources.FindObjectsOfTypeAll<GoapCrowd>()) crowd.HandOver();
    }

    // Statics outlast the play unless the scripts are reloaded, and so do the components themselves
    // unless the scene is.
    static void StartAfresh(PlayModeStateChange change)
    {
        if (change != PlayModeStateChange.ExitingEditMode) return;
        BodyIds.ForgetSearch();
        foreach (GoapCrowd crowd in Resources.FindObjectsOfTypeAll<GoapCrowd>())
            crowd.StartAfresh();
        foreach (GoapBody body in BodyIds.InScenes<GoapBody>()) body.goapFacing = Vector3.zero;
    }
}
}
#endif
