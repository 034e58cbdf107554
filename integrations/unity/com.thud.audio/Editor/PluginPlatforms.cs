using System;
using System.IO;
using UnityEditor;

namespace Thud.Unity.Editor
{
    /// <summary>Gives each native library the platform that its folder names.</summary>
    internal sealed class PluginPlatforms : AssetPostprocessor
    {
        private void OnPreprocessAsset()
        {
            if (!(assetImporter is PluginImporter plugin) || !assetPath.StartsWith("Packages/com.thud.audio/Plugins/", StringComparison.Ordinal)) return;
            (BuildTarget target, string editor, string cpu) = Path.GetFileName(Path.GetDirectoryName(assetPath)) switch
            {
                "windows-x86_64" => (BuildTarget.StandaloneWindows64, "Windows", "x86_64"),
                "linux-x86_64" => (BuildTarget.StandaloneLinux64, "Linux", "x86_64"),
                "darwin-arm64" => (BuildTarget.StandaloneOSX, "OSX", "ARM64"),
                "android-arm64" => (BuildTarget.Android, null, "ARM64"),
                "ios-arm64" => (BuildTarget.iOS, null, "ARM64"),
                _ => (BuildTarget.NoTarget, null, null),
            };
            plugin.SetCompatibleWithAnyPlatform(false);
            plugin.SetCompatibleWithEditor(editor != null);
            if (target == BuildTarget.NoTarget) return;
            plugin.SetCompatibleWithPlatform(target, true);
            plugin.SetPlatformData(target, "CPU", cpu);
            if (editor == null) return;
            plugin.SetEditorData("OS", editor);
            plugin.SetEditorData("CPU", cpu);
        }
    }
}
