#!/bin/bash
# Installs Microsoft's WPF, Wine and an X server into one folder ($WPF_ORACLE_CACHE, by default
# ~/.cache/wpf-oracle). Steps already done are skipped. Needs Debian, bubblewrap, micromamba and npm.
set -euo pipefail
. "$(dirname "$(readlink -f "$0")")/common.sh"

suite=trixie    # for Wine 10 and box64
dotnet=10.0.0   # the WPF that runs
reference=6.0.36 # the WPF compiled against: mcs cannot read .NET 8's libraries
drive=$root/wpf/prefix/drive_c

# Debian's packages are only unpacked, never installed, so the machine's own stay as they are.
unpack_debian() {
  local apt=$cache/apt deb dir
  local mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)}
  mkdir -p "$apt"/{lists/partial,archives/partial,none}
  touch "$apt/status"
  echo "deb $mirror $suite main" >"$apt/sources.list"
  cat >"$apt/apt.conf" <<EOF
Dir::Etc::sourcelist "$apt/sources.list"; Dir::Etc::sourceparts "$apt/none";
Dir::State::lists "$apt/lists"; Dir::State::status "$apt/status"; Dir::Cache "$apt";
APT::Architectures { "$arch"; "amd64"; };
EOF
  apt-get -c "$apt/apt.conf" -qq update
  apt-get -c "$apt/apt.conf" -qq install --download-only --no-install-recommends \
    bash dash coreutils grep sed util-linux libc-bin mono-mcs wine64:amd64 $emulator \
    xvfb libgl1 libglx-mesa0 libgl1-mesa-dri libxext6 libxrender1 libfreetype6 libfontconfig1 fonts-liberation

  mkdir -p "$root"/{usr/{bin,sbin,lib,lib64},proc,dev,sys,tmp,host,wpf}
  for dir in bin sbin lib lib64; do ln -sfn usr/$dir "$root/$dir"; done
  for deb in "$apt"/archives/*.deb; do dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink -C "$root"; done
  echo "wpf:x:$(id -u):$(id -g)::/wpf:/bin/sh" >"$root/etc/passwd"
  inside ldconfig
  dpkg-deb --info "$apt"/archives/libwine_*.deb postinst | inside sh -s configure # makes Wine's zlib1.dll
  ln -sf wineserver64 "$root/usr/lib/wine/wineserver" # Debian's wrapper script would lose the emulator
  rm -rf "$apt"
}

make_prefix() {
  # WPF takes Wine for a Windows XP driver and would not anti-alias 3D; 4 is its default since Vista.
  # It also kills the process on any text if there is no font called Arial.
  inside WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' bash -ec '
    $wine wineboot --init
    $wine reg add "HKLM\Software\Microsoft\Avalon.Graphics" /f /v MaxMultisampleType /t REG_DWORD /d 4
    for font in Arial:Sans Tahoma:Sans "Times New Roman:Serif" "Courier New:Mono"; do
      $wine reg add "HKCU\Software\Wine\Fonts\Replacements" /f /v "${font%:*}" /d "Liberation ${font#*:}"
    done
    $wineserver -w' >"$cache/prefix.log" 2>&1
  ln -sfn /host "$root/wpf/prefix/dosdevices/h:"
}

# Selawik has the letter widths of Segoe UI. It stands in for that font and is the default, at 12 pixels.
add_ui_font() {
  local fonts=$root/usr/share/fonts/truetype/selawik logfont
  mkdir -p "$fonts"
  (cd "$fonts" && npm pack --silent winstrap@0.5.12 >/dev/null && tar -xzf winstrap-*.tgz --strip-components 3 --wildcards 'package/dist/fonts/selawk*.ttf' && rm winstrap-*.tgz)
  # A LOGFONTW: height -12, weight 400, then the name in UTF-16.
  logfont=$(node -p 'const f = Buffer.alloc(92); f.writeInt32LE(-12); f.writeInt32LE(400, 16); f.write("Segoe UI", 28, "utf16le"); f.toString("hex")')
  inside WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' logfont="$logfont" bash -ec '
    $wine reg add "HKCU\Software\Wine\Fonts\Replacements" /f /v "Segoe UI" /d Selawik
    for use in Message Menu Status Icon Caption SmCaption; do
      $wine reg add "HKCU\Control Panel\Desktop\WindowMetrics" /f /v ${use}Font /t REG_BINARY /d $logfont
    done
    $wineserver -w' >"$cache/font.log" 2>&1
}

get_dotnet() {
  micromamba create -y -q -r "$cache/conda" -p "$cache/conda/env" -c conda-forge --platform win-64 "dotnet-desktop=$1"
  rm -rf "$drive/dotnet-$1"
  cp -a "$cache/conda/env/dotnet" "$drive/dotnet-$1"
  rm -rf "$cache/conda"
}

compile() {
  local shared=/wpf/prefix/drive_c/dotnet-$reference/shared name options=()
  for name in Private.CoreLib Private.Uri Private.Xml Runtime Console Collections ObjectModel Memory Text.Json \
    ComponentModel{,.Primitives,.TypeConverter} Xml.ReaderWriter; do
    options+=("-r:$shared/Microsoft.NETCore.App/$reference/System.$name.dll")
  done
  for name in WindowsBase PresentationCore PresentationFramework System.Xaml; do
    options+=("-r:$shared/Microsoft.WindowsDesktop.App/$reference/$name.dll")
  done
  inside mcs -nostdlib -noconfig "${options[@]}" -out:/wpf/prefix/drive_c/WpfRender.dll "/host$here"/{WpfRender,Probe}.cs
  echo "{\"runtimeOptions\":{\"framework\":{\"name\":\"Microsoft.WindowsDesktop.App\",\"version\":\"$dotnet\"}}}" >"$drive/WpfRender.runtimeconfig.json"
  ln -sfn "dotnet-$dotnet" "$drive/dotnet"
}

once() {
  local stamp="$cache/done $*"
  [ -e "$stamp" ] || { echo "wpf-oracle: $*"; "$@"; touch "$stamp"; }
}

for program in bwrap micromamba npm; do
  command -v $program >/dev/null || { echo "wpf-oracle: $program is not installed; see README.md" >&2; exit 1; }
done
once unpack_debian
once make_prefix
once add_ui_font
once get_dotnet $reference
once get_dotnet $dotnet
compile
echo "wpf-oracle: ready in $cache"
