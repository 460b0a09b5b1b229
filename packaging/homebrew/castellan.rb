cask "castellan" do
  arch arm: "arm64", intel: "x64"

  version "@VERSION@"
  sha256 arm:   "@ARM64_SHA256@",
         intel: "@X64_SHA256@"

  url "https://github.com/@OWNER_AND_REPOSITORY@/releases/download/v#{version}/Castellan-#{version}-#{arch}.dmg"
  name "Castellan"
  desc "Checks security data, firmware, protections and kernel extensions"
  homepage "https://github.com/@OWNER_AND_REPOSITORY@"

  depends_on macos: :ventura

  app "Castellan.app"
  binary "#{appdir}/Castellan.app/Contents/Resources/bin/castellan"

  uninstall quit: "@APP_ID@"

  # Never a whole folder of Castellan's: its quarantine holds the only copy of each removed extension and background item.
  zap trash: [
    "~/Library/Application Support/Castellan/castellan.db*",
    "~/Library/Application Support/Castellan/Chromium",
    "~/Library/Application Support/Castellan/settings.json",
    "~/Library/Preferences/@APP_ID@.plist",
    "~/Library/Saved Application State/@APP_ID@.savedState",
  ]

  caveats <<~EOS
    Uninstalling neither restores nor deletes the kernel extensions and background items in
      /Library/Application Support/Castellan
      ~/Library/Application Support/Castellan
    To have one back, restore it in Castellan before you uninstall.
  EOS
end
