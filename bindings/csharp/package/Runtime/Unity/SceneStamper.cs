#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Goap
{
// Gives each body of a scene an id, which it keeps when it is renamed or moved. An id is the
// scene's GUID and the place that the body had at first, so a scene whose ids have yet to be saved
// gets the same ones every time. Prefabs get none.
internal sealed class SceneStamper : IProcessSceneWithReport
{
    static readonly HashSet<Scene> waiting = new HashSet<Scene>();

    public int callbackOrder => 0;

    // Runs on a copy of each scene that is played or built.
    public void OnProcessScene(Scene scene, BuildReport report) => Stamp(scene);

    // During `OnValidate`, the scene may not be whole yet.
    public static void StampSoon(GoapBody body)
    {
        if (Application.isPlaying) return;
        Scene scene = body.gameObject.scene;
        bool inPrefab = !scene.IsValid() || EditorSceneManager.IsPreviewScene(scene);
        // Applying an instance's overrides has put it there.
        if (inPrefab) body.goapSaveId = "";
        if (inPrefab || !waiting.Add(scene)) return;
        EditorApplication.delayCall += () =>
        {
            waiting.Remove(scene);
            if (Application.isPlaying || !scene.IsValid()) return;
            foreach (GoapBody changed in Stamp(scene))
            {
                EditorUtility.SetDirty(changed);
                PrefabUtility.RecordPrefabInstancePropertyModifications(changed);
            }
        };
    }

    // Returns the bodies that have got a new id: those that had none, one of another scene, or that
    // of the body which they are a duplicate of.
    static List<GoapBody> Stamp(Scene scene)
    {
        var lacking = new List<GoapBody>();
        string guid = AssetDatabase.AssetPathToGUID(scene.path);
        if (string.IsNullOrEmpty(guid)) return lacking; // The scene has never been saved.
        var taken = new HashSet<string>();
        foreach (GoapBody body in BodyIds.InScenes<GoapBody>()
                     .Where(body => body.gameObject.scene == scene)
                     .OrderBy(body => body.Birth))
        {
            bool foreign = Regex.IsMatch(body.goapSaveId, $"^(?!{guid})[0-9a-f]{{32}}/");
            if (body.goapSaveId == "" || foreign || !taken.Add(body.goapSaveId)) lacking.Add(body);
        }
        foreach (GoapBody body in lacking)
        {
            body.goapSaveId = guid + PlaceOf(body.transform);
            while (!taken.Add(body.goapSaveId)) body.goapSaveId += "+";
        }
        return lacking;
    }

    static string PlaceOf(Transform transform)
    {
        if (transform == null) return "";
        return FormattableString.Invariant(
            $"{PlaceOf(transform.parent)}/{transform.name}[{transform.GetSiblingIndex()}]");
    }
}
}
#endif
