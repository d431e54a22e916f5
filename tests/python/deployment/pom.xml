<!-- Fetches one table format's jars. The coordinates come from servers.py. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>basketry</groupId>
  <artifactId>test-jars</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>${jar.group}</groupId>
      <artifactId>${jar.artifact}</artifactId>
      <version>${jar.version}</version>
    </dependency>
  </dependencies>
</project>
