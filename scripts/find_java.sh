#!/bin/sh
# Usage: find_java.sh VERSION LINK. Leaves LINK pointing at that Java, which is installed if need be.
set -eu
version=$1 link=$2

home_of() {
    settings=$("$1" -XshowSettings:properties -version 2>&1) || return 1
    echo "$settings" | grep -q "java.specification.version = $version$" || return 1
    echo "$settings" | sed -n 's/^ *java.home = //p'
}

for java in "${JAVA_HOME:-}/bin/java" java /usr/lib/jvm/*/bin/java; do
    if home=$(home_of "$java"); then
        ln -sfn "$home" "$link"
        exit
    fi
done

for installer in micromamba conda; do
    if command -v "$installer" >/dev/null; then
        "$installer" create --yes --quiet --prefix "$PWD/$link-install" \
            --override-channels --channel conda-forge "openjdk=$version"
        ln -sfn "$(home_of "$PWD/$link-install/bin/java")" "$link"
        exit
    fi
done

case $(uname) in
    Darwin) install="brew install --cask temurin@$version" ;;
    *) install="sudo apt-get install openjdk-$version-jre-headless" ;;
esac
echo "This needs Java $version. Install it with: $install" >&2
exit 1
