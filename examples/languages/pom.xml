<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>fleet</artifactId>
  <version>1.0.0</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- What `npm run package:java` writes. -->
    <packages>${project.basedir}/../../dist/java</packages>
  </properties>

  <repositories>
    <repository>
      <id>cdk8s-preprovisioned</id>
      <url>file://${packages}</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>com.example</groupId>
      <artifactId>cdk8s-preprovisioned</artifactId>
      <version>0.0.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.1.0</version>
        <!-- A JVM of its own: exec:java stops the thread that prints the warnings before it has finished. -->
        <configuration>
          <executable>java</executable>
          <arguments>
            <argument>-classpath</argument>
            <classpath />
            <argument>Main</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
