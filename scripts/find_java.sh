#!/bin/sh
# Leave .java as a link to, or an installation of, a Java that Spark supports.
set -eu

home_of() {
    settings=$("$1" -XshowSettings:properties -version 2>&1) || return 1
    echo "$settings" | grep -Eq 'java.specification.version = (17|21)$' || return 1
    echo "$settings" | sed -n 's/^ *java.home = //p'
}

for java in "${JAVA_HOME:-}/bin/java" java; do
    if home=$(home_of "$java"); then
        ln -sfn "$home" .java
        exit
    fi
done

for installer in micromamba conda; do
    if command -v "$installer" >/dev/null; then
        "$installer" create --yes --quiet --prefix "$PWD/.java-install" \
            --override-channels --channel conda-forge openjdk=17
        ln -sfn "$(home_of "$PWD/.java-install/bin/java")" .java
        exit
    fi
done

case $(uname) in
    Darwin) install='brew install --cask temurin@17' ;;
    *) install='sudo apt-get install openjdk-17-jre-headless' ;;
esac
echo "Spark needs Java 17 or 21. Install it with: $install" >&2
exit 1
