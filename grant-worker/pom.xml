<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.grantline</groupId>
    <artifactId>grantline</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>grant-worker</artifactId>
  <description>Leases, applying batches, payouts, sweeping and the outcome relay.</description>

  <dependencies>
    <dependency>
      <groupId>io.grantline</groupId>
      <artifactId>shared-schema</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The version that kafka-clients uses. -->
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <version>1.5.7-17</version>
    </dependency>
  </dependencies>
</project>
